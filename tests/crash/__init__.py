"""Kills the real server while six clients play, and checks what is there afterwards."""
