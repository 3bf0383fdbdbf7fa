"""What every reader shares: turning units into segments."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import TypeVar

import numpy as np

from lexiloom.core.arrays import Offsets
from lexiloom.core.errors import LexiloomError
from lexiloom.formats import limits
from lexiloom.formats import report as reasons
from lexiloom.formats.batches import Batch, in_lists
from lexiloom.formats.columns import clean_column
from lexiloom.formats.readers.options import ReadOptions
from lexiloom.formats.readers.units import Layout, Plan, TranslationUnits, Unit
from lexiloom.formats.report import Report
from lexiloom.formats.segments import Document
from lexiloom.lang.codes import answering, base_language, normalise, region, without_region

Result = TypeVar("Result")
_PLANS_KEPT = 1000


class Reading:
    """One file being read. Readers hand it texts and languages as the file has them."""

    def __init__(self, path: Path, options: ReadOptions, report: Report, named_language: str = "") -> None:
        self.path, self.file, self.options, self.report = path, str(path), options, report
        self.encoding, self.wanted = options.encoding_of(path), options.languages or ()
        self.named_language = named_language
        """The language that the path names."""
        self.exact: set[str] = set()
        """The wanted regional variants that the file has been seen to have. No other region stands in for them."""
        self._noted: set[tuple[str, str]] = set()
        self._plans: dict[Layout, Plan] = {}

    def skip(self, reason: str, line: int = 0, detail: str = "") -> None:
        self.report.add(reason, self.file, line, detail)

    def broken(self, line: int, cause: str) -> None:
        self.skip(reasons.BROKEN, line, cause)

    def batches(self, units: Iterable[Unit]) -> Iterator[Batch]:
        for some in in_lists(units):
            yield from self.batch(TranslationUnits.of(some))

    def batch(self, units: TranslationUnits, files: Sequence[str] = ()) -> Iterator[Batch]:
        """Yield the batch of those units that are segments, if any are, and count why the others are not."""
        self._look_for_exact(name for languages, _ in units.layouts for name in languages)
        plans = [self.plan(*layout) for layout in units.layouts]
        chosen = units.choose(plans)
        rows, has_evidence = self._sound_rows(units, plans, chosen)
        if not (kept := rows.tolist()):
            return
        by_layout = [tuple(dict(plan)) for plan in plans]
        orders = list(map(by_layout.__getitem__, units.layout_of[rows].tolist()))
        filled = {key: np.flatnonzero(units.cells.sizes[places[rows]]) for key, places in chosen.items()}
        appearances = sorted((at[0], orders[at[0]].index(key), key) for key, at in filled.items() if len(at))
        texts = {key: units.cells.column(chosen[key][rows]) for _, _, key in appearances}
        self.report.segments += len(kept)
        self.report.keep(texts if has_evidence else ())
        yield Batch(
            texts,
            orders,
            [files[row] for row in kept] if files else [self.file] * len(kept),
            units.lines[rows].tolist(),
            clean_column(map(units.labels.__getitem__, kept)) if any(units.labels) else b"\n" * len(kept),
        )

    def document(
        self,
        paragraphs: Mapping[str, Sequence[str]],
        source: str = "",
        line: int = 0,
        label: str = "",
        is_claim: bool = False,
    ) -> Iterator[Document]:
        """Yield the document of clean `paragraphs` by language, or count why there is none."""
        versions = list(paragraphs.values())
        kept: dict[str, Sequence[str]] = {}
        for key, position in self.plan(tuple(paragraphs), source):
            if versions[position]:
                kept.setdefault(key, versions[position])
        if len(kept) < (1 if self.options.keeps_untranslated else 2):
            self.skip(reasons.UNTRANSLATED, line)
            return
        self.report.documents += 1
        self.report.keep(kept if len(kept) > 1 or self.options.only_language else ())
        yield Document(kept, self.file, line, label, is_claim)

    def plan(self, languages: tuple[str, ...], source: str = "") -> Plan:
        """Work out which texts to keep under which code. Files repeat a few layouts, so it is remembered."""
        if (languages, source) not in self._plans:
            if len(self._plans) > _PLANS_KEPT:
                self._plans.clear()
            tags = {position: tag for position, name in enumerate(languages) if (tag := normalise(name))}
            self.report.languages += [tag for tag in dict.fromkeys(tags.values()) if tag not in self.report.languages]
            source_tag = normalise(source)
            keys = {position: key for position, tag in tags.items() if (key := self.key(tag))}
            order = self.wanted or [without_region(source_tag) if source_tag else "", *keys.values()]
            plan = [(key, position) for position, key in keys.items()]
            plan.sort(key=lambda step: (order.index(step[0]), tags[step[1]] not in (step[0], source_tag)))
            self._plans[languages, source] = self._one_variant_each(plan, tags)
        return self._plans[languages, source]

    def key(self, tag: str) -> str | None:
        """Return the final code of a language, or None if it is not wanted."""
        if not self.wanted:
            return without_region(tag)
        base = base_language(tag)
        return answering(tag, self.wanted) or (base if base in self.options.any_script else None)

    def other_wanted(self, tags: Iterable[str]) -> list[str]:
        """Return the wanted languages that none of `tags` answers to."""
        taken = {self.key(tag) for tag in tags if tag}
        return [tag for tag in self.wanted if tag not in taken]

    def _look_for_exact(self, names: Iterable[str]) -> None:
        sought = {tag for tag in self.wanted if region(tag)} - self.exact
        if sought and (found := sought & set(map(normalise, names))):
            self.exact |= found
            self._plans.clear()

    def _one_variant_each(self, plan: Plan, tags: Mapping[int, str]) -> Plan:
        """Leave out the regional variants that would fill the gaps in another."""
        chosen = {key: key for key in self.exact}
        kept: Plan = []
        for key, position in plan:
            tag, first = tags[position], chosen.setdefault(key, tags[position])
            stands_alone = not region(tag) and key not in dict(kept)  # plain `pt` in a memory that also has pt-BR
            if tag == first or stands_alone:
                kept.append((key, position))
            elif not region(key) and (key, tag) not in self._noted:
                self._noted.add((key, tag))
                self.skip(reasons.SECOND_VARIANT, detail=f"{tag} beside {first}")
        return kept

    def _sound_rows(
        self, units: TranslationUnits, plans: Sequence[Plan], chosen: Mapping[str, Offsets]
    ) -> tuple[Offsets, bool]:
        """Return the units to keep, and whether any has enough languages. What is wrong with a unit is reported."""
        texts, most = units.cells.texts, limits.SEGMENT_CHARACTERS
        sizes = units.cells.sizes[np.array(list(chosen.values()), np.int64).reshape(len(chosen), len(units.lines))]
        is_sound = np.count_nonzero(sizes, axis=0) >= (1 if self.options.only_language else 2)
        is_large, is_alone = sizes.max(axis=0, initial=0) > most, np.zeros_like(is_sound)
        for row in np.flatnonzero(~is_sound | is_large).tolist():
            layout, start, line = units.layout_of[row], units.starts[row], int(units.lines[row])
            lengths = (len(texts[chosen[key][row]].decode()) for key, _ in plans[layout])
            if is_large[row] and (length := next((length for length in lengths if length > most), 0)):
                self.skip(reasons.TOO_LONG, line, f"{length:,} characters of {most:,}")
                is_sound[row] = False
            elif not is_sound[row]:
                languages, source = units.layouts[layout]
                filled = [name for place, name in enumerate(languages, start) if name and texts[place]]
                reason, detail = self._why_single(filled)
                if reason == reasons.UNTRANSLATED and (key := self._kept_alone(plans[layout], source)):
                    is_alone[row] = bool(texts[chosen[key][row]])
                self.skip(reasons.USED_ALONE if is_alone[row] else reason, line, detail)
        return np.flatnonzero(is_sound | is_alone), bool(is_sound.any())

    def _kept_alone(self, plan: Plan, source: str) -> str:
        """Return the language whose text is kept without a translation, if any is: the source language."""
        if not plan or not self.options.keeps_untranslated:
            return ""
        first = plan[0][0]
        if self.wanted:
            return first if first == self.wanted[0] else ""
        return first if len(plan) > 1 or first == without_region(normalise(source) or "") else ""

    def _why_single(self, filled: Sequence[str]) -> tuple[str, str]:
        """Say why a unit that has text under the names `filled` gives no pair."""
        if len(filled) > 1 and not self.wanted:
            if unknown := [name for name in filled if not normalise(name)]:
                return reasons.BROKEN, f"{unknown[0][:40]!r} is not a language code"
            if len(set(map(normalise, filled))) > 1:
                return reasons.ONE_VARIANT, ",".join(filled)
        if self.exact and len({self.key(tag) for name in filled if (tag := normalise(name))} - {None}) > 1:
            return reasons.OTHER_VARIANT, ",".join(filled)
        return reasons.UNTRANSLATED, ""


def read_each(readings: Sequence[Reading], read: Callable[[Reading], Result], needed: int) -> dict[Reading, Result]:
    """Read the files of a group. Those that fail are reported, unless fewer than `needed` are left."""
    results, errors = {}, []
    for reading in readings:
        try:
            results[reading] = read(reading)
        except (LexiloomError, OSError) as error:
            errors.append(error)
    if errors and len(results) < needed:
        raise errors[0]
    for failure in errors:
        readings[0].report.add(reasons.UNREADABLE, detail=reasons.describe(failure))
    return results
