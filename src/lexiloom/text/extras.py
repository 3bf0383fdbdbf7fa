"""The languages whose analysers are not installed by default."""

from importlib.util import find_spec

from lexiloom.core.errors import LexiloomError
from lexiloom.lang.codes import base_language

EXTRAS = {
    "ja": ("Japanese", ("sudachipy", "sudachidict_core")),
    "ko": ("Korean", ("kiwipiepy",)),
    "zh": ("Chinese", ("rjieba",)),
}


def require_analyser(language: str) -> None:
    """Raise `LexiloomError`, with the install command, if the language needs an extra that is missing."""
    extra = base_language(language)
    name, packages = EXTRAS.get(extra, ("", ()))
    if not all(map(find_spec, packages)):
        raise LexiloomError(
            f"{name} needs Lexiloom's `{extra}` extra. Run: pip install {' '.join(packages).replace('_', '-')}"
        )
