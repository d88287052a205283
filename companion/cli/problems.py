class Problem(Exception):
    """Something that the host can put right. It is printed as one line, with no traceback."""
