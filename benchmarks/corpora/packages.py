"""Fetching Debian's packages, and reading the translations in them."""

import subprocess
import tarfile
import unicodedata
from collections import Counter, defaultdict
from pathlib import Path

import lxml.etree
import lxml.html
import polib
import regex

NAMES = Path(__file__).with_name("packages.txt").read_text("utf-8").split()
_MARKUP = regex.compile(r"\([_&~]\w\)|</?\w+[^<>]*>")
_ACCELERATOR = regex.compile(r"(?<!\w[_~]\w*)(?<![%$])[_&~](?=\p{L})(?!\w*_)")
_WORD = regex.compile(r"\p{L}{2,}")


class Messages:
    """English texts, with the package that first had each and what translators made of it."""

    def __init__(self):
        self.domains = {}
        self.translations = {}
        """By English text and language, how often each translation was met."""

    def add(self, domain, english, language, text):
        english, text = _clean(english), _clean(text)
        if english and text and english != text:
            self.domains.setdefault(english, domain)
            self.translations.setdefault(english, defaultdict(Counter))[language][text] += 1

    def sentences(self):
        """Yield the running text, of four English words or more, with its commonest translations."""
        for english, translations in self.translations.items():
            if len(_WORD.findall(english)) >= 4 and len(english) <= 1500:
                yield {"en": english} | {code: texts.most_common(1)[0][0] for code, texts in translations.items()}


def _clean(text):
    return " ".join(unicodedata.normalize("NFC", _ACCELERATOR.sub("", _MARKUP.sub("", text))).split())


def files(package, cache, pattern):
    """Yield the match and the bytes of each file whose path has a pattern. The package is not installed."""
    if not any(cache.glob(f"{package}_*.deb")):
        subprocess.run(["apt-get", "download", "-qq", package], cwd=cache, check=True)
    command = ["dpkg-deb", "--fsys-tarfile", next(cache.glob(f"{package}_*.deb"))]
    with (
        subprocess.Popen(command, stdout=subprocess.PIPE) as unpacking,
        tarfile.open(fileobj=unpacking.stdout, mode="r|") as archive,
    ):
        for member in archive:
            if member.isfile() and (match := regex.search(pattern, member.name)):
                yield match, archive.extractfile(member).read()


def catalogue_entries(data):
    """Return the entries of a compiled gettext catalogue, or none if it is damaged."""
    try:
        return polib.mofile(data)
    except (OSError, UnicodeError):
        return []


def paragraphs(name, data):
    """Key each paragraph of a help page by its id where languages share ids, and else by its place."""
    if name.endswith(".page"):
        nodes = lxml.etree.fromstring(data).xpath("//*[local-name()='p' or local-name()='title']")
    else:
        parser = lxml.html.HTMLParser(encoding="utf-8")
        root = lxml.html.fromstring(data.decode("utf-8", "replace").encode(), parser=parser)
        if "libreoffice" in name:
            nodes = root.xpath("//*[self::p or self::h1 or self::h2 or self::h3][@id]")
            return {node.get("id"): node.text_content() for node in nodes}
        nodes = root.xpath("//p[not(.//p)] | //div[@class='para' and not(.//div)]")
    return {(len(nodes), place): "".join(node.itertext()) for place, node in enumerate(nodes)}
