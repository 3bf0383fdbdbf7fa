"""Word alignment: two hidden Markov models, one for each direction, trained to agree."""
