"""Text as flat arrays."""
