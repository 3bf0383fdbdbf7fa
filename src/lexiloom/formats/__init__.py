"""A module for each file format. Readers yield plain segments and writers take plain entries."""
