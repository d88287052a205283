"""A table's own box, as a description in the words of its file. docs/boxes.md has the format."""
