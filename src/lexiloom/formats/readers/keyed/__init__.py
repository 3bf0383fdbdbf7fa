"""Strings that programs look up by key. Each language has a file, and the files are joined on the keys."""
