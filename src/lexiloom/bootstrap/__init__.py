"""Growing semantic lexicons from a few examples."""
