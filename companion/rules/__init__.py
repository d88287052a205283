"""The game itself. `engine` is the one way to change a game; docs/architecture.md is the tour."""
