"""The role that each tag has in a term."""

from lexiloom.lang.roles import Role
from lexiloom.lang.tags import Tag

ROLE_OF_TAG = dict.fromkeys(Tag, Role.OTHER) | {
    Tag.NOUN: Role.NOUN,
    Tag.PROPN: Role.NOUN,
    Tag.X: Role.NOUN,
    Tag.WORD: Role.NOUN,
    Tag.ADJ: Role.ADJECTIVE,
    Tag.PARTICIPLE: Role.PARTICIPLE,
    Tag.VERB: Role.VERB,
    Tag.ADV: Role.ADVERB,
    Tag.NUM: Role.NUMBER,
    Tag.ADP: Role.PREPOSITION,
    Tag.PART: Role.ENDING,
    Tag.PUNCT: Role.BARRIER,
    Tag.SYM: Role.BARRIER,
    Tag.CODE: Role.BARRIER,
}
