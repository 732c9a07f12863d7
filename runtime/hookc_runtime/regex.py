"""Regular expressions whose compiled form is cached, so that most runs never import `re`."""

from __future__ import annotations

import _sre  # type: ignore[import-not-found]

from hookc_runtime import cache

TYPE_CHECKING = False
if TYPE_CHECKING:
    from re import Pattern
    from typing import Any

_compiled: dict[str, Pattern[str]] = {}
_engine: Any = _sre


def regex(source: str) -> Pattern[str]:
    """The compiled expression. Flags go inside it, as in `(?i)`."""
    found = _compiled.get(source)
    if found is None:
        arguments = cache.remember("regex " + source, None, lambda: _engine_arguments(source))
        found = _compiled[source] = _engine.compile(*arguments)
    return found


def _engine_arguments(source: str) -> tuple[Any, ...]:
    """What `re` hands to the engine for this expression, whatever the Python version."""
    import re
    import warnings

    seen: list[tuple[Any, ...]] = []
    real = _engine.compile

    def record(pattern: str, flags: int, code: list[int], *rest: Any) -> Any:
        seen.append((pattern, int(flags), [int(word) for word in code], *rest))
        return real(pattern, flags, code, *rest)

    compiler: Any = vars(re).get("_compiler") or vars(re)["sre_compile"]  # past re's own cache
    _engine.compile = record
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            compiler.compile(source)
    finally:
        _engine.compile = real
    return seen[-1]
