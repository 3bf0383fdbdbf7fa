"""A module for each format of translations. `registry` lists them."""
