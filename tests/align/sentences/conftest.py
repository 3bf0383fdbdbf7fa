import random

import pytest

ALPHABETS = {"en": "abcdefghilmnoprstu", "hy": "աբգդեզէըթժիլխծկհձղ", "ka": "აბგდევზთიკლმნოპჟრს"}


@pytest.fixture(scope="session")
def invent():
    """Make sentences in languages that share no character, and that translate each other roughly word for word."""
    chance = random.Random(0)
    sizes = [chance.randint(3, 8) for _ in range(1500)]
    vocabularies = {
        language: ["".join(chance.choices(letters, k=size + chance.randint(-1, 2))) for size in sizes]
        for language, letters in ALPHABETS.items()
    }
    weights = [1 / (rank + 5) for rank in range(len(sizes))]

    def sentences(count, seed=0):
        chance = random.Random(seed)
        meanings = [chance.choices(range(len(sizes)), weights, k=chance.randint(5, 28)) for _ in range(count)]
        return {
            language: [
                " ".join(words[word] for word in meaning if chance.random() > 0.03).capitalize() + "!"
                for meaning in meanings
            ]
            for language, words in vocabularies.items()
        }

    return sentences
