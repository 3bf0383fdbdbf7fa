"""All that is known about each language."""
