"""A battle's arithmetic, as pure functions of values with no board in them."""
