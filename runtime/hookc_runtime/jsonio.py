"""JSON through the C half of the `json` package, whose Python half imports `re`."""

from __future__ import annotations

import _json

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    Json = dict[str, Any]


class _Defaults:
    strict = True
    object_hook = object_pairs_hook = None
    parse_float = parse_constant = float
    parse_int = int


_c: Any = _json
_scan = _c.make_scanner(_Defaults)
_encode = _c.make_encoder(None, str, _c.encode_basestring_ascii, None, ":", ",", False, False, True)


def loads(text: str) -> Any:
    """Raises ValueError, with the position, for text that is not JSON."""
    try:
        value, end = _scan(text, 0)
        if not text[end:].strip():
            return value
    except (StopIteration, SystemError, ValueError):
        pass
    import json  # for leading blanks, and to word the error

    return json.loads(text)


def dumps(value: object) -> str:
    return "".join(_encode(value, 0))
