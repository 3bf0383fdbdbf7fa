"""A lexicon between the languages of two projects, through a language that they share."""
