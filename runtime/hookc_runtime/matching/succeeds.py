"""`succeeds`: a command as a condition."""

from __future__ import annotations

import time

from hookc_runtime.matching.placeholders import Values

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.matching.facts import Facts
    from hookc_runtime.model.hit import Hit
    from hookc_runtime.model.rule import Succeeds


def succeeds(given: Succeeds, hit: Hit, facts: Facts, if_unrun: bool) -> bool:
    """Raises if that cannot be told. `timeout` is for all its runs in one call together."""
    whole = facts.whole
    if "succeeds" in facts.assumed:
        return bool(facts.assumed["succeeds"])
    if whole.is_dry:
        whole.unrun.append(hit.rule["name"])
        return if_unrun
    from hookc_runtime.base import process

    folder = facts.folder_for(hit)
    invocations = Values(hit, facts, folder).invocations(given["command"])
    for invocation in invocations:
        run = ("succeeds", folder, invocation.shown)
        if run not in whole.found:
            deadline = whole.found.setdefault(id(given), time.monotonic() + given["timeout"])
            whole.found[run] = invocation.run(folder, facts.call, deadline - time.monotonic())
            whole.found[run].seconds = given["timeout"]
        result = whole.found[run]
        if result.status is None or result.status < 0 or result.status in process.CANNOT_START:
            raise RuntimeError(result.failure(invocation.shown))
        if result.status:
            return False
    return bool(invocations)
