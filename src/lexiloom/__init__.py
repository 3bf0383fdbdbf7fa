"""Translations in, terminology out."""
