"""A module for each export format. Its `write(entries, languages, file)` streams entries to an open text file."""
