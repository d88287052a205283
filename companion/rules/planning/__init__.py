"""The planning phase: orders, tactics and the Raven."""
