"""The Westeros phase: its decks, and what their cards do."""
