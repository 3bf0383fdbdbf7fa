import pytest

from lexiloom.formats.glossaries.registry import read_glossary

SIGNS = {"candidate": "", "accepted": "+", "rejected": "-", "forbidden": "!"}


@pytest.fixture(scope="session")
def items_of():
    def read(path, named=(), wanted=("en", "de"), **options):
        def name_languages(rows):
            return named or wanted[: max(map(len, rows))]

        return list(read_glossary(path, wanted, name_languages, named=named, **options))

    return read


@pytest.fixture(scope="session")
def show():
    """Write an entry as "en: disk+; de: Platte+, Disk!", with "; stays" if it is not to be translated."""

    def text(entry):
        languages = [
            f"{language}: {', '.join(term.text + SIGNS[term.status] for term in terms)}"
            for language, terms in entry.terms.items()
            if terms
        ]
        return "; ".join(languages + ["stays"] * entry.untranslatable)

    return text


@pytest.fixture
def entries(tmp_path, items_of):
    def read(name, text, **options):
        (tmp_path / name).write_text(text, "utf-8")
        return [item.entry for item in items_of(tmp_path / name, **options)]

    return read


@pytest.fixture
def read(entries, show):
    return lambda name, text, **options: list(map(show, entries(name, text, **options)))
