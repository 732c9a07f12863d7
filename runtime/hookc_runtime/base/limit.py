"""A limit on the processor time of matching, for expressions that backtrack without end."""

from __future__ import annotations

import sys

from hookc_runtime.base.interpreter import HAS_INTERNALS

_signal = __import__("_signal" if HAS_INTERNALS else "signal")

SECONDS = 5
_AFTERWARDS = 0.25  # for each further rule, once the limit was reached


def _stop(*_: object) -> None:
    raise TimeoutError(f"matching took more than the time limit of {SECONDS} s")


class TimeLimit:
    """Raises TimeoutError in the code inside. `TimeLimit(0)` lifts an enclosing limit."""

    def __init__(self, seconds: float = SECONDS) -> None:
        self.seconds = seconds
        self.outer = 0.0

    def __enter__(self) -> None:
        self.outer = _set_timer(self.seconds)

    def __exit__(self, *_: object) -> None:
        _set_timer(self.outer)


if sys.platform == "win32":
    from hookc_runtime.base.windows import interrupt_after

    _limit = 0.0

    def _set_timer(seconds: float) -> float:
        """By the clock, and an enclosing limit starts anew."""
        global _limit
        interrupt_after(0, 0)
        _signal.signal(_signal.SIGINT, _stop if seconds else _signal.default_int_handler)
        interrupt_after(seconds, _AFTERWARDS)
        before, _limit = _limit, seconds
        return before

else:

    def _set_timer(seconds: float) -> float:
        """Returns what was left of the one before."""
        _signal.signal(_signal.SIGPROF, _stop)
        return float(_signal.setitimer(_signal.ITIMER_PROF, seconds, _AFTERWARDS)[0])
