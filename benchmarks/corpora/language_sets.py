"""For each of many languages, a corpus of messages and a gold list of dictionary forms.

A term counts if a segment with the English term shows it in any inflection, so its dictionary form may never occur.
"""

import zlib

import gold
import packages
import regex

LANGUAGES = [
    *("ar", "cs", "da", "el", "es", "fi", "fr", "hu", "id", "it", "ja"),
    *("nl", "pl", "pt", "ro", "ru", "sv", "tr", "uk", "vi", "zh"),
]
FURTHER = ["bg", "ca", "et", "fa", "he", "hi", "hr", "lt", "lv", "nb", "sk", "sl", "th"]
"""No model is fitted on these."""
SEGMENTS = 20_000
_LOCALES = {"zh": "zh_CN", "pt": "pt_BR"}
_UNSPACED = {"zh", "ja", "th"}
_LEFT_OUT = regex.compile("help|handbook|libreoffice|gcc|binutils")


def build(folder, cache, languages=LANGUAGES):
    messages = _read(cache, ["de", *languages])  # German tells which labels are noun phrases
    rows = sorted(messages.sentences(), key=lambda row: zlib.crc32(row["en"].encode()))
    terms = gold.terms(messages, cache)
    seen = gold.occurrences(rows, "en", terms)
    for language in languages:
        kept = set([number for number, row in enumerate(rows) if language in row][:SEGMENTS])
        pairs = sorted((rows[number]["en"], rows[number][language]) for number in kept)
        gold.write_table(folder / language / "corpus.tsv.gz", ["en", language], pairs)
        entries = []
        for english, sides in sorted(terms.items()):
            where, targets = sorted(seen[english] & kept), sorted(sides.get(language, ()))
            texts = (gold.fold(rows[number][language]) for number in where[:30])
            if len(where) >= gold.LEAST_SEGMENTS and any(_shows(text, t, language) for text in texts for t in targets):
                entries.append((english, "|".join(targets), len(where)))
        gold.write_table(folder / language / "terms.tsv", gold.HEADER, entries)


def _read(cache, languages):
    locales = {_LOCALES.get(language, language): language for language in languages}
    names = [name for name in packages.NAMES if not _LEFT_OUT.search(name)]
    names += [f"libreoffice-l10n-{locale.lower().replace('_', '-')}" for locale in locales]
    messages = packages.Messages()
    for package in names:
        for match, data in packages.files(package, cache, rf"/({'|'.join(locales)})/(?:LC_MESSAGES/)?[^/]+\.mo$"):
            for entry in packages.catalogue_entries(data):
                if not entry.msgid_plural:
                    messages.add(package, entry.msgid, locales[match[1]], entry.msgstr)
    return messages


def _shows(text, term, language):
    if language in _UNSPACED:
        return term.replace(" ", "") in text.replace(" ", "")
    stems = (regex.escape(word[: max(3, len(word) - 2)]) for word in gold.words(term))
    return bool(regex.search(r"\b" + r"\w{0,6}\W+".join(stems) + r"\w{0,8}\b", text))
