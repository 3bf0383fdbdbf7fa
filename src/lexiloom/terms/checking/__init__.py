"""Checking translations against the terms that a person has decided on."""
