"""The map: its shapes, its pieces and what is drawn over them."""
