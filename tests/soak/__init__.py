"""Whole games of random legal answers. docs/soak.md says what is checked."""
