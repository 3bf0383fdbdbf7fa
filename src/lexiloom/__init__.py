"""Translations in, terminology out."""

__version__ = "0.1.0"
