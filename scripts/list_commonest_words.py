"""Write the commonest words of each language that wordfreq has, by which the audit tells a text's language.

Reading them from wordfreq itself would take seconds.
"""

import numpy as np
import wordfreq

from lexiloom.screening.languages import COMMONEST_WORDS

WORDS_EACH = 250


def main():
    rows = [
        (language, word, share)
        for language in sorted(wordfreq.available_languages("small"))
        for word, share in list(wordfreq.get_frequency_dict(language, "small").items())[:WORDS_EACH]
        if word.isalpha()
    ]
    languages, words, shares = zip(*rows, strict=True)
    np.savez_compressed(
        COMMONEST_WORDS, languages=np.array(languages), words=np.array(words), shares=np.array(shares, np.float32)
    )


if __name__ == "__main__":
    main()
