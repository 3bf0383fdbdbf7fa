"""Moved to `lexiloom.lang.inflection`."""

from lexiloom.lang.inflection import SHORTEST_PART, Morphology, morphology_of
from lexiloom.lang.inflection.germanic import Compounding
from lexiloom.lang.inflection.plurals import Plurals
from lexiloom.lang.inflection.learnt import Learnt as Russian

__all__ = ["SHORTEST_PART", "Compounding", "Morphology", "Plurals", "Russian", "morphology_of"]
