"""An unofficial table companion for A Game of Thrones: The Board Game, first edition."""

__version__ = "0.2.0"
