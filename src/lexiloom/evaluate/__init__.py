"""Metrics and error analysis."""
