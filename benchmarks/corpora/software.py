"""The software corpus: manuals and messages in five languages, its gold terms, and its parts for pivoting."""

import zlib
from collections import defaultdict

import gold
import packages
import regex

LANGUAGES = ["en", "de", "fr", "es", "ko"]
_CATALOGUE = r"/(?P<language>de|fr|es|ko)(?:_[A-Z]{2})?/(?:LC_MESSAGES/)?[^/]+\.mo$"
_PAGE = (
    r"(?:libreoffice/help|debian-handbook/html|gimp/2\.0/help|share/help)"
    r"/(?P<language>C|en|de|fr|es|ko)(?:-[A-Z]{2})?/(?P<page>.+\.(?:html|page))$"
)


def build(folder, cache):
    messages = _read(cache)
    rows, terms = list(messages.sentences()), gold.terms(messages, cache)
    table = ([messages.domains[row["en"]], *(row.get(language, "") for language in LANGUAGES)] for row in rows)
    gold.write_table(folder / "corpus.tsv.gz", ["domain", *LANGUAGES], table)
    seen = {language: gold.occurrences(rows, language, terms) for language in LANGUAGES}
    for language in LANGUAGES[1:]:
        gold.write_table(folder / f"terms.en-{language}.tsv", gold.HEADER, _attested(terms, rows, seen, language))
    _build_pivot(folder / "pivot", terms, rows, seen)


def _read(cache):
    messages, pages = packages.Messages(), defaultdict(dict)
    for package in packages.NAMES:
        domain = regex.sub(r"-(en-us|en|de|fr|es|ko)$", "", package)
        for match, data in packages.files(package, cache, f"{_CATALOGUE}|{_PAGE}"):
            language = match["language"].replace("C", "en")
            if not match["page"]:
                for entry in packages.catalogue_entries(data):
                    messages.add(domain, entry.msgid, language, entry.msgstr or entry.msgstr_plural.get(0, ""))
            elif data.strip():
                pages[domain, match["page"]][language] = packages.paragraphs(match.string, data)
    for (domain, _), versions in pages.items():
        for place, english in versions.pop("en", {}).items():
            for language, version in versions.items():
                messages.add(domain, english, language, version.get(place, ""))
    return messages


def _attested(terms, rows, seen, language):
    """Yield the terms that are frequent enough, and that some segment translates as their label was."""
    for english, sides in sorted(terms.items()):
        where = {number for number in seen["en"][english] if language in rows[number]}
        if len(where) >= gold.LEAST_SEGMENTS and any(where & seen[language][term] for term in sides.get(language, ())):
            yield english, "|".join(sorted(sides[language])), len(where)


def _build_pivot(folder, terms, rows, seen):
    """Korean keeps two thirds of its segments, and French and Spanish get all the others, so that none is shared."""
    korean = {number for number, row in enumerate(rows) if "ko" in row and zlib.crc32(row["en"].encode()) % 3}
    parts = {"ko": korean} | {code: {n for n, row in enumerate(rows) if code in row} - korean for code in ("fr", "es")}
    for language, numbers in parts.items():
        pairs = ((rows[number][language], rows[number]["en"]) for number in sorted(numbers))
        gold.write_table(folder / f"{language}-en.tsv.gz", [language, "en"], pairs)

    def count(language, term):
        return len(seen[language][term] & parts[language])

    for source, target in ("ko", "fr"), ("fr", "ko"), ("ko", "es"), ("es", "ko"):
        answers = defaultdict(set)
        for english, sides in terms.items():
            for term in sides.get(source, ()):
                if " " in english and " " in term:
                    answers[term] |= sides.get(target, set())
        entries = [
            (term, "|".join(sorted(targets)), count(source, term))
            for term, targets in sorted(answers.items())
            if count(source, term) >= gold.LEAST_SEGMENTS
            and any(count(target, answer) >= gold.LEAST_SEGMENTS for answer in targets)
        ]
        gold.write_table(folder / f"terms.{source}-{target}.tsv", gold.HEADER, entries)
