"""Line charts and tables, on a page that is one file and loads nothing.

Every function takes text and returns `Markup`. A plain string is always escaped, so users' terms stay text.
"""

import math
from collections.abc import Iterable, Mapping, Sequence
from html import escape

Points = Sequence[tuple[float, float]]

_WIDTH, _HEIGHT = 720, 340
_LEFT, _RIGHT, _TOP, _BOTTOM = 56, 704, 12, 292  # the edges of the plotting area
_COLOURS = 6
_DASHES = ("none", "7 4", "2 4")  # so that colour is not all that tells lines apart
_MOST_DOTS = 40

_STYLE = """
:root { color-scheme: light dark; --paper: #fff; --ink: #1c2127; --faint: #5c6672; --rule: #dfe3e8; --panel: #f4f6f8;
  --c0: #0b6bcb; --c1: #c2510a; --c2: #13804f; --c3: #a23b9c; --c4: #8a6d00; --c5: #5c6672 }
@media (prefers-color-scheme: dark) { :root { --paper: #15181c; --ink: #e6e9ed; --faint: #9aa4b0; --rule: #333a42;
  --panel: #1f242a; --c0: #62aefc; --c1: #ff9d5c; --c2: #4fcf94; --c3: #e58be0; --c4: #e0c34c; --c5: #9aa4b0 } }
body { margin: 0 auto; padding: 2rem 1.25rem 4rem; max-width: 58rem; background: var(--paper); color: var(--ink);
  font: 15px/1.5 system-ui, sans-serif }
h1 { font-size: 1.6rem; margin: 0 0 .5rem } h2 { font-size: 1.2rem; margin: 2.5rem 0 .5rem }
h3 { font-size: 1rem; margin: 1.75rem 0 .25rem } p { margin: .4rem 0; max-width: 46rem }
.note, th, figcaption { color: var(--faint) } summary { cursor: pointer; color: var(--c0); margin: .5rem 0 }
.scroll { overflow-x: auto } table { border-collapse: collapse; margin: .75rem 0; width: 100% }
th, td { padding: .3rem .9rem .3rem 0; border-bottom: 1px solid var(--rule); text-align: start; vertical-align: top }
th { font-weight: 500 } .number { text-align: right; font-variant-numeric: tabular-nums; white-space: nowrap }
.examples table { table-layout: fixed; min-width: 40rem } .examples th:last-child { width: 4rem; text-align: right }
.examples td:last-child { text-align: right } .examples th:nth-child(3) { width: 32% }
figure { margin: 1rem 0; max-width: 45rem } svg { width: 100%; height: auto }
svg text { fill: var(--faint); font-size: 13px } .grid { stroke: var(--rule) }
figcaption { display: flex; flex-wrap: wrap; gap: .25rem 1.25rem; justify-content: center }
figcaption svg { width: 28px; height: 8px; margin-right: .4rem; vertical-align: middle }
.figures { display: flex; flex-wrap: wrap; gap: .75rem; margin: 1.25rem 0 }
.figures div { flex: 1 1 8rem; background: var(--panel); border-radius: 8px; padding: .7rem 1rem }
.figures dt { color: var(--faint) } .figures dd { margin: 0; font-size: 1.6rem; font-weight: 600 }
"""


class Markup(str):
    """HTML that is safe as it stands."""


def element(tag: str, *content: object, **attributes: object) -> Markup:
    """Make an element. In the name of an attribute, `_` stands for `-`, and a final one is dropped (`class_`)."""
    names = "".join(
        f' {name.rstrip("_").replace("_", "-")}="{escape(str(value))}"' for name, value in attributes.items()
    )
    inside = "".join(part if isinstance(part, Markup) else escape(str(part)) for part in content)
    return Markup(f"<{tag}{names}>{inside}</{tag}>")


def page(title: str, *body: Markup) -> str:
    """Return a whole HTML document, headed by `title`, that follows the reader's light or dark setting."""
    return (
        '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        """<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">"""
        f"{element('title', title)}<style>{_STYLE}</style></head>\n"
        f"{element('body', element('main', element('h1', title), *body))}</html>\n"
    )


def figures(values: Mapping[str, str]) -> Markup:
    """Show a few headline figures, each under its label."""
    tiles = (element("div", element("dt", label), element("dd", value)) for label, value in values.items())
    return element("dl", *tiles, class_="figures")


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> Markup:
    """Make a table. Columns of numbers stand to the right, and a float gets one decimal."""
    rows = list(rows)
    styles = [
        "number" if any(isinstance(row[column], int | float) for row in rows) else "text"
        for column in range(len(header))
    ]
    head = element("tr", *(element("th", name, class_=style) for name, style in zip(header, styles, strict=True)))
    body = (element("tr", *map(_cell, row, styles)) for row in rows)
    return element("div", element("table", element("thead", head), element("tbody", *body)), class_="scroll")


def _cell(value: object, style: str) -> Markup:
    shown = f"{value:.1f}" if isinstance(value, float) else f"{value:,}" if isinstance(value, int) else value
    return element("td", shown, class_=style, dir="auto")


def line_chart(series: Mapping[str, Points], x_label: str, y_label: str, y_max: float = 100) -> Markup:
    """Draw a line for each named series of (x, y) points, with a legend. The y axis runs from 0 to `y_max`."""
    xs = [x for points in series.values() for x, _ in points] or [0]
    low, high = min(xs), max(max(xs), min(xs) + 1)

    def across(x: float) -> float:
        return round(_LEFT + (x - low) / (high - low) * (_RIGHT - _LEFT), 1)

    def down(y: float) -> float:
        return round(_BOTTOM - y / y_max * (_BOTTOM - _TOP), 1)

    marks = [
        element("text", x_label, x=(_LEFT + _RIGHT) / 2, y=_HEIGHT - 6, text_anchor="middle"),
        element("text", y_label, x=-(_TOP + _BOTTOM) / 2, y=14, text_anchor="middle", transform="rotate(-90)"),
    ]
    for y in _ticks(0, y_max):
        marks.append(element("line", x1=_LEFT, x2=_RIGHT, y1=down(y), y2=down(y), class_="grid"))
        marks.append(element("text", f"{y:g}", x=_LEFT - 8, y=down(y) + 4, text_anchor="end"))
    marks += [element("text", f"{x:,g}", x=across(x), y=_BOTTOM + 20, text_anchor="middle") for x in _ticks(low, high)]
    legend = []
    for number, (name, points) in enumerate(series.items()):
        colour = f"var(--c{number % _COLOURS})"
        stroke = {"stroke": colour, "stroke_width": 2, "stroke_dasharray": _DASHES[number // 2 % len(_DASHES)]}
        path = " ".join(f"{across(x)},{down(y)}" for x, y in points)
        marks.append(element("polyline", element("title", name), points=path, fill="none", **stroke))
        marks += [
            element("circle", element("title", f"{name}: {y:.1f} at {x:g}"), cx=across(x), cy=down(y), r=3, fill=colour)
            for x, y in (points if len(points) <= _MOST_DOTS else ())
        ]
        legend.append(element("span", element("svg", element("line", x1=0, x2=28, y1=4, y2=4, **stroke)), name))
    label = f"{y_label} against {x_label}"
    drawing = element("svg", *marks, viewBox=f"0 0 {_WIDTH} {_HEIGHT}", role="img", aria_label=label)
    return element("figure", drawing, element("figcaption", *legend))


def _ticks(low: float, high: float) -> list[float]:
    """Return up to ten round numbers between `low` and `high`."""
    magnitude = 10.0 ** math.floor(math.log10((high - low) / 9))
    step = next(factor * magnitude for factor in (1, 2, 5, 10) if (high - low) / (factor * magnitude) <= 9.5)
    step = max(step, 1) if high - low >= 1 and high > 1 else step
    return [round(n * step, 10) for n in range(math.ceil(low / step), math.floor(high / step + 1e-9) + 1)]
