"""Keeps the translation catalogues in step with the English."""
