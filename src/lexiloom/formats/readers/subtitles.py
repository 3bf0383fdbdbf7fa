"""The speech in SRT and WebVTT subtitles. Languages cut it into cues at different places, so sentences are joined."""

import html
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from lexiloom.core.errors import LexiloomError
from lexiloom.formats.cleaning import clean
from lexiloom.formats.decoding import read_text
from lexiloom.formats.readers.txt import SENTENCE_END, join_lines
from lexiloom.formats.segments import Paragraph

_TIME = r"(\d+(?::\d+){1,2})(?:[.,:]\d+)?"
_TIMING = re.compile(rf"\s*{_TIME}\s*-+ ?>\s*{_TIME}")
_MARKUP = re.compile(r"<rt>[^<]*</rt>|</?[a-zA-Z][^<>]*>|<[\d:.]+>|\{\\[^{}]*\}|[♪♫]")
_SPEAKER = re.compile(r"(?:[-–—](?!\d)|>>)\s*")
_DOTS = re.compile(r"^(?:\.\.\.|…)\s*|\s*(?:\.\.\.|…)$")
_NO_CUE = re.compile(r"(?:NOTE|STYLE|REGION|WEBVTT)(?:\s|$)")
_PAUSE_SECONDS = 3
_MOST_LINES = 12
"""Captions without punctuation would never end."""


class _Line(NamedTuple):
    number: int
    text: str
    pause: int
    """The seconds since the cue before."""


def read(path: Path, encoding: str | None) -> list[Paragraph]:
    lines = read_text(path, encoding).split("\n")
    if any(map(str.strip, lines[1:])) and not any(map(_TIMING.match, lines)):
        raise LexiloomError(f"{path} has no cues with times, such as 00:00:01,000 --> 00:00:02,000: export it again")
    paragraphs: list[tuple[int, list[str]]] = []
    previous = ""
    for number, text, pause in _spoken(lines):
        if text == previous and not SENTENCE_END.search(text[-8:]):  # rolling captions show each line again
            continue
        own = paragraphs[-1][1] if paragraphs else []
        speaker, previous = _SPEAKER.match(text), text
        text = text[speaker.end() :] if speaker else text
        if own and not speaker and pause < _PAUSE_SECONDS and len(own) < _MOST_LINES and _runs_on(own[-1], text):
            own[-1:] = filter(None, [_DOTS.sub("", own[-1]), _DOTS.sub("", text) if text[0] in ".…" else text])
        elif text:
            paragraphs.append((number, [text]))
    return [(number, join_lines(own)) for number, own in paragraphs if own]


def _runs_on(line: str, following: str) -> bool:
    if line.endswith(("...", "…")):
        return following[0] in ".…" or following[0].islower()
    return not SENTENCE_END.search(line[-8:]) and not (line[0] in "[(" and line[-1] in ")]")


def _spoken(lines: list[str]) -> Iterator[_Line]:
    in_cue, end, pause = False, 0, 0
    for number, (before, line, after) in enumerate(zip(["", *lines], lines, [*lines[1:], ""], strict=False), 1):
        if timing := _TIMING.match(line):
            in_cue, pause, end = True, _seconds(timing[1]) - end, _seconds(timing[2])
        elif not before.strip() and _NO_CUE.match(line):
            in_cue = False
        elif _TIMING.match(after) and (not before.strip() or line.strip().isdecimal()):
            continue  # the next cue's number or name
        elif in_cue and (text := clean(html.unescape(_MARKUP.sub("", line)).replace("\\N", " "))):
            yield _Line(number, text, pause)
            pause = 0


def _seconds(time: str) -> int:
    return sum(int(part[:6]) * 60**place for place, part in enumerate(reversed(time.split(":"))))
