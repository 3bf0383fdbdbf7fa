"""The languages whose analysers are not installed by default."""

from importlib.util import find_spec

from lexiloom.core.errors import LexiloomError
from lexiloom.lang.registry import language_of


def require_analyser(code: str) -> None:
    """Raise `LexiloomError`, with the install command, if the language needs an extra that is missing."""
    language = language_of(code)
    if not all(map(find_spec, language.extra)):
        packages = " ".join(language.extra).replace("_", "-")
        raise LexiloomError(f"{language.name} needs Lexiloom's `{language.code}` extra. Run: pip install {packages}")
