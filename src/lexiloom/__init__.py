"""Translations in, terminology out.

The public names are listed in `__init__.pyi`. Each is imported when it is first used, so `import lexiloom` is instant.
"""

from importlib import import_module

__version__ = "0.1.0"

with open(__path__[0] + "/__init__.pyi", encoding="utf-8") as _stub:  # noqa: PTH123, pathlib is slow to import
    _HOMES = {words[-1]: words[1] for words in map(str.split, _stub) if words[:1] == ["from"]}
__all__ = list(_HOMES)


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'lexiloom' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)


def __dir__() -> list[str]:
    return __all__
