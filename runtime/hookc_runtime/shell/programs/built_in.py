"""The built-in catalogue, compiled: each program's row as JSON text.

In a generated runtime.zip, the rows themselves stand in place of this module. Where the compiler
runs the runtime in its own process, it sets `supply`.
"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

supply: Callable[[], dict[str, str]]
