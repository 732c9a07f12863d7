"""A limit on the processor time of matching, for expressions that backtrack without end."""

from __future__ import annotations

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
        self.outer = (0.0, 0.0)

    def __enter__(self) -> None:
        if hasattr(_signal, "setitimer"):  # on Windows the client's own timeout has to do
            _signal.signal(_signal.SIGPROF, _stop)
            self.outer = _signal.setitimer(_signal.ITIMER_PROF, self.seconds, _AFTERWARDS)

    def __exit__(self, *_: object) -> None:
        if hasattr(_signal, "setitimer"):
            _signal.setitimer(_signal.ITIMER_PROF, *self.outer)
