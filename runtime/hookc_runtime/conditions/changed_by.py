"""`changed_by`: that conversation has an uncommitted change in the file."""

from __future__ import annotations

from hookc_runtime.matching.trial import (
    BY_FILE,
    FILE,
    NEEDS_CONVERSATION,
    NEEDS_JOURNAL,
    Condition,
    Trial,
)

THIS, OTHER = "this", "other"


def holds(who: str, trial: Trial) -> bool:
    from hookc_runtime.matching.authors import authors_at, others_live
    from hookc_runtime.matching.writing import as_in_the_journal

    facts = trial.facts
    if trial.file is None or (who == OTHER and not others_live(facts)):
        return False
    path = as_in_the_journal(trial.file.path, facts)
    authors = authors_at(path, facts)
    return path in (authors.own if who == THIS else authors.others)


CONDITION = Condition(FILE, holds, BY_FILE, NEEDS_JOURNAL, NEEDS_CONVERSATION, cost=4)
