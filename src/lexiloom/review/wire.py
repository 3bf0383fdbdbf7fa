"""Typed values from and to JSON."""

import dataclasses
import inspect
import json
import types
from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVar, Union, get_args, get_origin, get_type_hints

from starlette.responses import Response

from lexiloom.core.errors import LexiloomError

Result = TypeVar("Result")


def call(function: Callable[..., Result], *fixed: object, arguments: object) -> Result:
    """Call a function with named arguments from JSON, if they fit its signature and its annotations."""
    if not isinstance(arguments, dict):
        raise LexiloomError("the arguments must be a JSON object")
    try:
        inspect.signature(function).bind(*fixed, **arguments)
    except TypeError as error:
        raise LexiloomError(f"{function.__name__}: {error}") from error
    annotations = get_type_hints(function)
    for name, value in arguments.items():
        if not _fits(value, annotations[name]):
            raise LexiloomError(f"{function.__name__}: {name} has the wrong type")
    return function(*fixed, **arguments)


def _fits(value: object, annotation: Any) -> bool:
    origin, inner = get_origin(annotation), get_args(annotation)
    if origin in (Union, types.UnionType):
        return any(_fits(value, choice) for choice in inner)
    if origin and issubclass(origin, Mapping):
        return isinstance(value, dict) and all(_fits(item, inner[1]) for item in value.values())
    if origin and issubclass(origin, Iterable):
        return isinstance(value, list) and all(_fits(item, inner[0]) for item in value)
    if type(value) is int:
        return annotation in (int, float) and abs(value) < 2**53
    return annotation is object or type(value) is annotation


def as_json(value: object, status: int = 200) -> Response:
    return Response(json.dumps(_plain(value), separators=(",", ":")), status, media_type="application/json")


def _plain(value: Any) -> object:
    """Turn dataclasses and named tuples into objects with their fields' names."""
    if value is None or isinstance(value, str | int | float):
        return value
    if dataclasses.is_dataclass(value):
        return {name: _plain(getattr(value, name)) for name in value.__dataclass_fields__}
    if hasattr(value, "_asdict"):
        value = value._asdict()
    if isinstance(value, Mapping):
        return {key: _plain(item) for key, item in value.items()}
    return [_plain(item) for item in value]
