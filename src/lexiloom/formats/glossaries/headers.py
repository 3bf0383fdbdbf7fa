"""Finding the header of a glossary, and the languages of columns that it calls source and target."""

from collections.abc import Mapping, Sequence
from statistics import median

from lexiloom.core.errors import LexiloomError
from lexiloom.formats.cleaning import clean
from lexiloom.formats.delimited import Row
from lexiloom.formats.glossaries.columns import SOURCE, TARGET, TITLE_ROWS, Column, read_header, term_languages
from lexiloom.formats.glossaries.fields import Request
from lexiloom.formats.glossaries.vocabulary import squeezed
from lexiloom.lang.codes import recognise

SAMPLE_ROWS = 500
_FULL_TITLES = 3
"""Rows such as "Client; ACME" that may stand above a header."""
_LONGEST_CODE = 7
_USUAL_TERM = 25  # characters


def find_header(rows: Sequence[Row], request: Request, place: str) -> int | None:
    """Return the index of the header. Titles may stand above it, but not the rows of a glossary without one."""
    widths: list[int] = []
    for index, (_, cells) in enumerate(rows[:TITLE_ROWS]):
        columns, filled = read_header(cells, request.wanted), width(cells)
        languages, below = term_languages(columns.values()), rows[index + 1 : index + SAMPLE_ROWS]
        is_list = filled == 1 and not any("".join(later[1:]).strip() for _, later in rows[:TITLE_ROWS])
        has_room = all(above < filled for above in widths) or is_list
        if len(languages) > 1:
            # "it; es" in the middle of a glossary is a pair of words.
            is_expected = (
                has_room or {*languages} & {*request.wanted} or languages[:: len(languages) - 1] == [SOURCE, TARGET]
            )
            if is_expected and not _is_data(cells, columns, below):
                return index
        elif languages and has_room and (is_list or _describes_terms(rows[index], columns, below, request, place)):
            return index
        widths.append(filled)
        if sum(above > 1 for above in widths) > _FULL_TITLES or is_list:
            break
    return None


def holds_codes(rows: Sequence[Row], positions: Sequence[int]) -> bool:
    return all(
        len(cell) <= _LONGEST_CODE and recognise(cell) for _, cells in rows for cell in cells_at(cells, positions)
    )


def _is_data(cells: Sequence[str], columns: Mapping[int, Column], below: Sequence[Row]) -> bool:
    """Tell a row that has its own languages among its cells, as the rows below it do."""
    positions = [
        at for at, column in columns.items() if column.role == "term" and column.language not in (SOURCE, TARGET)
    ]
    return len(positions) > 1 and width(cells) > len(columns) and holds_codes(below, positions)


def _describes_terms(
    row: Row, columns: Mapping[int, Column], below: Sequence[Row], request: Request, place: str
) -> bool:
    """Tell whether a row that names one column of terms is a header. "term; Definition" may be a pair of words."""
    line, cells = row
    others = {at: column.role for at, column in columns.items() if column.role != "term"}
    is_generic = term_languages(columns.values())[0] in (SOURCE, TARGET)
    if not (is_generic and width(cells) == 2 and {*others.values()} & {"definition", "note", "class"}):
        return bool(others)
    if request.named:
        return len(request.named) == 1
    texts = [text for _, later in below for text in cells_at(later, list(others)) if text]
    if texts and median(map(len, texts)) <= _USUAL_TERM and len(request.wanted) > 1:
        raise LexiloomError(
            f"{place}, line {line}: {', '.join(filter(None, map(clean, cells)))} may be a header or a term and its "
            f"translation: add -l {request.wanted[0]} for a header, or -l {','.join(request.wanted[:2])} for a pair"
        )
    return True


def name_sides(
    columns: dict[int, Column], headings: Sequence[str], rows: Sequence[Row], request: Request, place: str
) -> dict[int, Column]:
    """Put languages in the place of "source" and "target", unless each row names its own. The source comes first."""
    by_row = {language for language, role in columns.values() if role == "language"}
    positions = {column.language: at for at, column in reversed(columns.items()) if column.role == "term"}
    sides = [side for side in (SOURCE, TARGET) if side in positions and side not in by_row]
    names: dict[str, str] = {}
    if sides:
        order = [language for language in term_languages(columns.values()) if language not in by_row]
        sample = [cells_at(cells, [positions[language] for language in order]) for _, cells in rows[:SAMPLE_ROWS]]
        texts = {language: [row[at] for row in sample] for at, language in enumerate(order)}
        taken = [language for language in order if language not in sides and any(texts[language])]
        if sides == [SOURCE] and (twin := _twin(texts, taken)):
            names = {SOURCE: twin}
        elif (
            sides == [SOURCE] and len(taken) > 1 and request.wanted[0] in taken and _cites(headings[positions[SOURCE]])
        ):
            return {at: column for at, column in columns.items() if column.language != SOURCE}
        else:
            languages = request.named
            if not languages and sides == [SOURCE] and len(order) > 1 and request.wanted[0] not in taken:
                languages = request.wanted[:1]
            languages = languages or request.name_languages([row[:2] for row in sample])
            names = dict(zip(sides, [language for language in languages if language not in taken], strict=False))
        if len(names) < len(sides):
            raise LexiloomError(f"{place}: cannot tell the languages of its columns: head each with its code")
    ordered = sorted(columns.items(), key=lambda item: item[1].language != SOURCE)
    return {at: Column(names.get(language, language), role) for at, (language, role) in ordered}


def _cites(heading: str) -> bool:
    return squeezed(heading) in ("source", "quelle")


def _twin(texts: Mapping[str, Sequence[str]], languages: Sequence[str]) -> str | None:
    """Return the language whose column repeats the column of terms, as in Lokalise's tables."""

    def repeated(language: str) -> tuple[bool, int]:
        same = [term == text for term, text in zip(texts[SOURCE], texts[language], strict=True) if text]
        return all(same) and len(languages) > 1 and 2 * len(same) > len(texts[SOURCE]), sum(same)

    best = max(languages, key=repeated, default=None)
    return best if best and repeated(best)[0] else None


def cells_at(cells: Sequence[str], positions: Sequence[int]) -> list[str]:
    return [clean(cells[at]) if at < len(cells) else "" for at in positions]


def width(cells: Sequence[str]) -> int:
    return sum(bool(cell.strip()) for cell in cells)
