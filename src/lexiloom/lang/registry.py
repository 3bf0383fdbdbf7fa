"""Finding a language by its code. A module named for a code, such as `de.py`, is loaded when it is first asked for."""

import pkgutil
from dataclasses import replace
from functools import cache
from importlib import import_module
from pathlib import Path

from lexiloom.lang.codes import base_language
from lexiloom.lang.families import RELATIVES
from lexiloom.lang.language import Language


@cache
def known_codes() -> tuple[str, ...]:
    """Return the codes of the languages that have a module."""
    names = (module.name for module in pkgutil.iter_modules([str(Path(__file__).parent)]))
    return tuple(sorted(name for name in names if len(name) <= len("und")))


@cache
def language_of(tag: str) -> Language:
    """Return the language of a tag such as `pt-BR`. One without a module gets its family's defaults, or anyone's."""
    code = base_language(tag)
    if code != tag:
        return language_of(code)
    if code in known_codes():
        language: Language = import_module(f"lexiloom.lang.{code}").LANGUAGE
        return language
    return replace(RELATIVES.get(code, Language()), code=code)
