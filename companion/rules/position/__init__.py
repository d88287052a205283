"""Who holds what, on the board and off it, and who has won."""
