"""Tables that give any word a class: its own where that matters, and else that of its ending."""

import numpy as np
from scipy.sparse import csr_array

from lexiloom.text.perceptron import END2, END5, WORD
from lexiloom.text.tagger import WordClasses, key_of

MIN_WORDS_WITH_ENDING = 12


def ending_lexicon(traits, probabilities, classes_of):
    """Give each common ending the class for the mean probabilities of the words that have it."""
    endings = traits[:, END5 : END2 + 1]
    rows, columns = np.nonzero(endings)
    keys, groups, sizes = np.unique(key_of(endings[rows, columns]), return_inverse=True, return_counts=True)
    shares = (1 / sizes[groups]).astype(np.float32)
    common = np.flatnonzero(sizes >= min(MIN_WORDS_WITH_ENDING, sizes.max()))
    means = csr_array((shares, (groups, rows)), shape=(len(keys), len(traits)))[common] @ probabilities
    return WordClasses(keys[common], classes_of(means))


def with_words(endings, vocabulary, classes, needed):
    """Add the words that are `needed`, and those that would otherwise get the class of their head."""
    needed = needed | np.array(["-" in word for word in vocabulary.words])
    keys, first = np.unique(np.concatenate([key_of(vocabulary.traits[needed, WORD]), endings.keys]), return_index=True)
    return WordClasses(keys, np.concatenate([classes[needed], endings.classes])[first])
