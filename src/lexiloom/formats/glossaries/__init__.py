"""Reading terms and verdicts from TBX, from glossaries and from edited exports.

Each reader makes `Record`s. `marks` alone interprets their fields, with the words in `vocabulary`, which is where
another tool's marks are added. A term without a status has that of its language, or else of its row or concept.
"""
