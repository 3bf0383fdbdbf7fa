import re

from hypothesis import given, settings
from hypothesis import strategies as st

from lexiloom.lang.tags import Tag
from lexiloom.text.automaton import TokenRule, compile_rules
from lexiloom.text.tokeniser import tokenise

CLASSES = st.sampled_from(["a", "b", "[ab]", r"[^a\n]", r"\."])
CONTEXTS = st.sampled_from([r"[\s\S]", "a", "[^b]"])
PATTERNS = st.recursive(
    CLASSES,
    lambda inner: st.builds(
        str.format, st.sampled_from(["{}{}", "({}|{})", "({})*{}", "{}({})+", "{}({})?"]), inner, inner
    ),
    max_leaves=4,
)


def longest_matches(rules, segment):
    """The slow twin of the scanner: try every rule on every stretch."""
    padded, first = f"\n{segment}\n", 1
    while first <= len(segment):
        stop, kind = next(
            (stop, rule.kind)
            for stop in range(len(segment) + 1, first, -1)
            for rule in rules
            if re.fullmatch(rule.pattern, padded[first:stop])
            and re.match(rule.after, padded[first - 1])
            and re.match(rule.before, padded[stop])
        )
        yield padded[first:stop], kind
        first = stop


@settings(max_examples=150)
@given(
    st.lists(st.tuples(PATTERNS, CONTEXTS, CONTEXTS), min_size=1, max_size=3), st.text("ab.", min_size=3, max_size=9)
)
def test_the_scanner_finds_what_regular_expressions_find(parts, segment):
    rules = [*(TokenRule(kind, *part) for kind, part in enumerate(parts)), TokenRule(Tag.SYM, r"[^\n]")]
    block = tokenise(segment + "\n", compile_rules(rules))
    found = [(block.words[word], tag) for word, tag in zip(block.ids, block.tags, strict=True)]
    assert found == list(longest_matches(rules, segment))
