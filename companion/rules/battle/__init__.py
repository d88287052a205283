"""A battle on the board, from the call for support to the retreat and its hostages."""
