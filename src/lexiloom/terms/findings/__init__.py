"""What the text shows about the terms of a termbase: their variants, grammar, contexts and definitions."""
