"""Regular expressions whose compiled form is cached, so that most runs never import `re`."""

from __future__ import annotations

from hookc_runtime.base import cache
from hookc_runtime.base.interpreter import HAS_INTERNALS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from re import Pattern
    from typing import Any

_compiled: dict[str, Pattern[str]] = {}
_engine: Any = __import__("_sre") if HAS_INTERNALS else None


def regex(source: str) -> Pattern[str]:
    """The compiled expression. Flags go inside it, as in `(?i)`."""
    found = _compiled.get(source)
    if found is None and HAS_INTERNALS:
        arguments = cache.remember("regex " + source, None, lambda: _engine_arguments(source))
        found = _compiled[source] = _engine.compile(*arguments)
    elif found is None:
        found = _compiled[source] = _quietly(__import__("re").compile, source)
    return found


def _quietly(compile_: Callable[[str], Pattern[str]], source: str) -> Pattern[str]:
    import warnings

    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return compile_(source)


def _engine_arguments(source: str) -> tuple[Any, ...]:
    """What `re` hands to the engine for this expression, whatever the Python version."""
    import re

    seen: list[tuple[Any, ...]] = []
    real = _engine.compile

    def record(pattern: str, flags: int, code: list[int], *rest: Any) -> Any:
        seen.append((pattern, int(flags), [int(word) for word in code], *rest))
        return real(pattern, flags, code, *rest)

    compiler: Any = vars(re).get("_compiler") or vars(re)["sre_compile"]  # past re's own cache
    _engine.compile = record
    try:
        _quietly(compiler.compile, source)
    finally:
        _engine.compile = real
    return seen[-1]
