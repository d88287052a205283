"""A game in play: its screens, its taps and its live updates."""
