"""What a language's module declares. The defaults suit a language of which nothing is known."""

import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from lexiloom.lang.compound_boundaries import Boundaries
from lexiloom.lang.definitions import DefiningCues
from lexiloom.lang.verbs import Verbs

_SPELT_MARKS = "\u093c\u200c\u200d"  # often left out, but part of the right spelling: the nukta and the joiners


@dataclass(frozen=True)
class AttachedWords:
    """Words that are written as part of another, with no mark between, and that become tokens of their own."""

    before: tuple[str, ...] = ()
    """For each place before the host, the words that can stand there, with spaces between them."""
    after: str = ""
    lost_start: str = ""
    """What the article loses after a prefix that is its own last letter."""
    changed_end: tuple[str, ...] = ()
    """A host's last letter before a suffix, and what it may be without one."""


@dataclass(frozen=True, eq=False)
class Language:
    """Words in the fields are in lower case. Heavy libraries and weights are named here, and loaded on first use."""

    code: str = "und"
    """Without script or region."""
    name: str = ""
    """In English. Empty where the language has no module."""

    # Letters
    small_letters: Mapping[str, str] = field(default_factory=dict)
    """The capitals whose small letter is not the one that Unicode gives."""
    equivalents: Mapping[str, str] = field(default_factory=dict)
    """Small letters and marks that writers replace or leave out at will, and what `fold` makes of them."""
    misprints: Mapping[str, str] = field(default_factory=dict)
    """Letters that older fonts had in place of the right ones."""
    capitalises_nouns: bool = False

    # The shape of terms
    pattern: str = "[NA]{0,2}N[NA]{0,2}(L[NA]{0,2}NA?)?"
    """A regular expression over `ROLE_LETTERS` for a noun phrase that may be a term."""
    head_is_last: bool = False
    """Whether a run of nouns is named for its last one, as in "file name"."""
    linkers: Mapping[str, str] = field(default_factory=dict)
    """Each linker, and the plain preposition that it stands for."""
    articles: frozenset[str] = frozenset()
    """Words that make no difference inside a term: "nom de la table" is "nom de table"."""
    negators: frozenset[str] = frozenset()
    """Adverbs that act as part of an adjective: "nicht lineare"."""
    negations: str = ""
    """A regular expression for the words that deny a verb or an adjective near them."""
    negation_may_follow: bool = False
    """Whether they can stand after the word that they deny: "geçerli değil", "gilt nicht"."""
    failures: str = "(?!)"
    """A regular expression for the words that messages have in place of a negation: "failed to open"."""
    negative_prefix: str = ""
    """A negation that is written onto a verb."""
    gerund_endings: frozenset[str] = frozenset()
    """Morphemes that make a noun of the verb before them. They have the role of a participle."""
    has_morphemes: bool = False
    """Whether tokens are parts of words. Many are spelt alike, and a stem fuses with its ending: 알 is 알 and ᆯ."""
    has_postpositions: bool = False
    """Whether the words tagged as prepositions close a phrase, so that no term has one inside."""

    # The patterns of the published methods, where their papers have the language
    pivot_pattern: str | None = None
    """Table 1 of Seo and Kim (2014). Other languages take the 2- and 3-grams of their own pattern."""
    bootstrapping_pattern: str | None = None
    """The terms of multilingual bootstrapping, in which only a word with `gerund_suffix` is a participle."""
    gerund_suffix: str = ""

    # Compounds
    has_compounds: bool = False
    """Whether most compounds are written as one word, whose last part is the head."""
    joints: tuple[tuple[str, str], ...] = ()
    """How a word may end inside a compound, and how it then ends alone: ("s", "") for "Arbeits-"."""
    bound_prefixes: str = "(?!)"
    """A regular expression for what makes a new word of a noun, where a modifier only narrows it down: "Aus-druck"."""
    bound_suffixes: str = "(?!)"
    """The same for what follows the noun."""
    boundaries: type[Boundaries] = Boundaries
    """What tells whether the letters of a term inside a longer word are that term."""

    # Terms in running text
    proclitics: str = "(?!)"
    """A regular expression for the small words that are written onto the front of a noun."""
    endings: str = ".{1,3}"
    """The same for what may follow a stem, where the morphology does not list a word's forms."""
    relational_suffixes: str = "(?!)"
    """The same for what makes of a noun the adjective that stands for it in a phrase: "pamięć system-owa"."""
    rewording_linkers: frozenset[str] = frozenset()
    """What else may join the halves of a compound that is written out as a phrase: "name for the file"."""
    conjunctions: frozenset[str] = frozenset()
    """If there are any, other words may come between those of a term only with one of these."""
    verb_particles: frozenset[str] = frozenset()
    """Prefixes that stand apart from their verb in a sentence: "wählen Sie aus"."""
    infinitive_marker: str = ""
    """What a glossary puts before a verb."""
    has_light_verbs: bool = False
    """Whether a noun with a verb written onto it is a verb: 인쇄합니다."""
    idioms: str = "(?!)"
    """A regular expression for the set phrases in which a noun names nothing: "of course"."""

    # What the text shows about a term
    defining: DefiningCues = field(default_factory=DefiningCues)
    spelling_rules: Mapping[str, str] = field(default_factory=dict)
    """Regular expressions and their replacements, which make one of two accepted spellings: "colour", "color"."""

    # Message catalogues
    telltale_words: frozenset[str] = frozenset()
    """Common words that other languages lack, by which a text is seen to be in this one."""
    has_zero_form: bool = False
    """Whether a message's first plural form is for none, not for one."""

    # Spreadsheets
    yes: frozenset[str] = frozenset()
    """What a rater writes for a right term, and what a spreadsheet makes of TRUE."""
    no: frozenset[str] = frozenset()

    # Word lists
    wordfreq_code: str = ""
    """The code of its list in wordfreq, if that is not its own."""
    simplemma_code: str = ""
    """The same for simplemma."""

    # Tokens, sentences and tags
    tagger: str | None = None
    """The name of its weights in `data/taggers`."""
    analyser: str | None = None
    """What finds its words, as "module:Class" in `lang.analysers`."""
    extra: tuple[str, ...] = ()
    """The packages that the analyser needs."""
    clitics: tuple[str, ...] = ()
    """What is split off the end of a word: "n't"."""
    elisions: frozenset[str] = frozenset()
    """Words with an apostrophe: "l'", "aujourd'hui". Where there are any, an apostrophe ends every other word."""
    attached: AttachedWords = field(default_factory=AttachedWords)
    """Where there are any, `data/taggers` has a list of the words that they are parted from."""
    has_segmenter: bool = False
    """Whether `data/taggers` has a model that joins its clusters of letters into words."""
    spaces_syllables: bool = False
    """Whether a word's syllables have spaces between them. Then `data/taggers` lists its common words."""
    ordinal_endings: frozenset[str] = frozenset()
    """Those of several letters, which stay with a number: "2nd"."""
    abbreviations: frozenset[str] = frozenset()
    sentence_ends: str = ""
    """Marks that end a sentence in this language alone."""

    # Morphology
    inflection: str = ""
    """The name of its weights in `data/inflection`, which `scripts/train_inflection.py` learns."""
    inflection_rules: str = ""
    """What inflects it if it has no weights, as "module:Class" in `lang.inflection`."""
    has_cases: bool = True
    """Whether a singular noun can be inflected, so that an inflected noun need not be a plural."""
    plural_only: str = "(?!)"
    """A regular expression for the nouns whose singular means something else."""
    fixed_bases: Mapping[str, str] = field(default_factory=dict)
    """The forms of such nouns, where they are those of another word too."""
    regular_plurals: Mapping[str, str] = field(default_factory=dict)
    """Plural endings, and the singular ones that they have whenever the corpus has that singular."""
    sure_edits: Mapping[str, str] = field(default_factory=dict)
    """Regular expressions and their replacements, which give a noun's base even where the dictionary lacks it."""
    ending_mark: str = ""
    """What parts a name from its ending, and is used in no other way: "Ankara'da"."""
    article_prefix: str = ""
    """An article that is written as part of a noun and of its adjectives."""
    keeps_article: bool = False
    """Whether a term has that article when the text mostly gives it one."""
    head_keeps: str = ""
    """A feature that shows that a head has a noun as its modifier, and so belongs to the term: "dosya adı"."""
    verbs: Verbs = field(default_factory=Verbs)
    adjectives_agree: bool = True
    adjective_endings: str = "(?!)"
    """Without a tagger, a regular expression for the ends that make an adjective of a word before a noun."""
    adjective_keeps: str = ""
    """A feature of adjectives that is not a matter of agreement: the definite form in "cietais disks"."""

    @property
    def is_tagged(self) -> bool:
        return bool(self.tagger or self.analyser)

    @property
    def has_learnt_cases(self) -> bool:
        return bool(self.inflection) and self.has_cases

    @property
    def translation_pattern(self) -> str:
        """A translation may need any preposition, where a term of the language's own needs a linker."""
        return self.pattern if self.has_postpositions else self.pattern.replace("L", "[LP]")

    @property
    def has_parts(self) -> bool:
        """Whether a word can be a part of a token."""
        return self.has_compounds or self.boundaries.joins_words

    def lower(self, text: str) -> str:
        """Put text in lower case, fit to be shown: the Turkish "IŞIK" gives "ışık"."""
        return (text.translate(self._to_small) if self.small_letters else text).lower()

    def capitalise(self, text: str) -> str:
        """Make the first letter a capital, and leave the rest."""
        first = text[:1]
        return next((big for big, small in self.small_letters.items() if small == first), first.upper()) + text[1:]

    def fold(self, text: str) -> str:
        """Reduce text to what stays when case and optional marks vary. This is for matching, not for showing."""
        folded = self.lower(unicodedata.normalize("NFC", text)).casefold().replace("i\u0307", "i")  # from "İ"
        return folded.translate(self._to_plain) if self.equivalents and not folded.isascii() else folded

    def standardise(self, text: str) -> str:
        """Mend misprinted letters and leave out optional marks, such as those for vowels. This is fit to be shown."""
        return text.translate(self._to_standard) if self._to_standard else text

    @cached_property
    def _to_small(self) -> dict[int, str]:
        return {ord(big): small for big, small in self.small_letters.items()}

    @cached_property
    def _to_standard(self) -> dict[int, str]:
        marks = {mark: "" for mark, plain in self.equivalents.items() if not plain and mark not in _SPELT_MARKS}
        return {ord(letter): right for letter, right in {**marks, **self.misprints}.items()}

    @cached_property
    def _to_plain(self) -> dict[int, str]:
        return {ord(letter): plain for letter, plain in self.equivalents.items()}


def words(listed: str) -> frozenset[str]:
    """Read words with spaces between them."""
    return frozenset(listed.split())


def forms_of(*groups: str) -> dict[str, str]:
    """Lead from each word of a group to the group's first: "de d' du"."""
    return {word: group.split()[0] for group in groups for word in group.split()}
