"""JSON through the C half of the `json` package, whose Python half imports `re`."""

from __future__ import annotations

from hookc_runtime.base.interpreter import HAS_INTERNALS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    Json = dict[str, Any]


class _Defaults:
    strict = True
    object_hook = object_pairs_hook = array_hook = None
    parse_float = parse_constant = float
    parse_int = int


if HAS_INTERNALS:
    _c: Any = __import__("_json")
    _scan = _c.make_scanner(_Defaults)
    _encode = _c.make_encoder(
        None, str, _c.encode_basestring_ascii, None, ":", ",", False, False, True
    )


def loads(text: str) -> Any:
    """Raises ValueError, with the position, for text that is not JSON."""
    if HAS_INTERNALS:
        try:
            value, end = _scan(text, 0)
            if not text[end:].strip():
                return value
        except (StopIteration, SystemError, ValueError):
            pass  # `json` steps over leading blanks, and words the error
    import json

    return json.loads(text)


def dumps(value: object) -> str:
    if HAS_INTERNALS:
        return "".join(_encode(value, 0))
    import json

    return json.dumps(value, separators=(",", ":"), default=str)


def texts_in(value: object) -> list[str]:
    """Every text in a JSON value, in order."""
    if isinstance(value, (dict, list)):
        items = value.values() if isinstance(value, dict) else value
        return [text for item in items for text in texts_in(item)]
    return [value] if isinstance(value, str) else []
