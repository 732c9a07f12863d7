"""Work that is the same on every run: compiled expressions and the rule index."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any


def remember(key: str, stamp: object, build: Callable[[], Any]) -> Any:
    """What `build` returns, kept for as long as `stamp` stays the same.

    In a hook, the loader puts its own `remember` here. In the compiler nothing is kept.
    """
    return build()
