"""From JSON to the dataclasses that describe it."""

import dataclasses
from collections.abc import Callable
from functools import cache
from types import UnionType
from typing import Any, TypeVar, Union, get_args, get_origin, get_type_hints

from . import _model, _results

T = TypeVar("T")

# Inside other results too, these have their methods.
_WITH_METHODS: dict[type, type] = {_model.ReviewedMove: _results.ReviewedMove}

_hints: Callable[[Any], dict[str, Any]] = cache(get_type_hints)


def load(kind: type[T], value: dict[str, Any]) -> T:
    hints = _hints(kind)
    return kind(**{name: _convert(hint, value[name]) for name, hint in hints.items() if name in value})


def _convert(hint: Any, value: Any) -> Any:
    if value is None:
        return None
    if get_origin(hint) in (Union, UnionType):
        return _convert(get_args(hint)[0], value)
    if get_origin(hint) is list:
        return [_convert(get_args(hint)[0], item) for item in value]
    if isinstance(hint, type) and dataclasses.is_dataclass(hint):
        return load(_WITH_METHODS.get(hint, hint), value)
    return value
