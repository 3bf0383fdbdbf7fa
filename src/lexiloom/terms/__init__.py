"""Term candidates, their translations and their ranking."""
