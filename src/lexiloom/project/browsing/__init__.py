"""Listing, searching and filtering a curated termbase, and finding what the memory translates inconsistently."""
