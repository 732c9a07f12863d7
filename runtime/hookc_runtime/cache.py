"""Work that is the same on every run: bytecode, compiled expressions, the rule index.

`__main__` fills `entries` from the state folder, and saves them again if any were added.
"""

from __future__ import annotations

import marshal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

entries: dict[str, tuple[object, bytes]] = {}


def remember(key: str, stamp: object, build: Callable[[], Any]) -> Any:
    """What `build` returns, kept for as long as `stamp` stays the same."""
    entry = entries.get(key)
    if entry is None or entry[0] != stamp:
        entry = entries[key] = (stamp, marshal.dumps(build()))
    return marshal.loads(entry[1])
