"""The one table of what each action is like. The engine and the compiler both go by it."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.model.rule import Rule

# The stages of a run, in their order. Where a denial keeps something from happening, all that may
# deny goes first. On any other event the rules act in file order, with the judge last.
REWRITE = "rewrite"  # changes the call that the others see
STOP = "stop"  # denies or asks, and also sees the call as it was before a rewrite
ALWAYS = "always"  # acts for a denied call too
CHECK = "check"  # may deny, but is skipped for a call that is denied outright
JUDGE = "judge"  # is asked only if nothing else has decided
TELL = "tell"  # is skipped where a denial would keep the model from hearing it
EFFECT = "effect"  # is skipped for a denied call


class Action:
    """`traits` are words:

    guards    a tool call gets `on_error` when such a rule cannot be tried
    holds     it can keep the agent from stopping, and so needs the count of a turn's attempts
    inert     it runs, sends and stores nothing, so `explain` and examples carry it out
    git       it runs git, which needs time
    """

    def __init__(self, module: str, stage: str, needs: str, traits: str = "") -> None:
        self.module, self.stage = module, stage
        self.needs = needs  # the trait that its event must have: see events.py
        self.guards, self.holds, self.inert = (
            "guards" in traits,
            "holds" in traits,
            "inert" in traits,
        )
        self.is_public = not module.startswith("track.")
        self.uses_git = "git" in traits


def is_guard(rule: Rule) -> bool:
    """Whether a call gets `on_error` when this compiled rule cannot be tried."""
    return ACTIONS[rule["action"]].guards and "spared" not in rule and "built_in" not in rule


ACTIONS = {
    "deny": Action("deny", STOP, "blocks", "guards holds inert"),
    "ask": Action("ask", STOP, "ask", "guards inert"),
    "allow": Action("allow", ALWAYS, "allow", "inert"),
    "rewrite": Action("rewrite", REWRITE, "rewrite", "guards inert"),
    "context": Action("context", TELL, "context", "holds inert"),
    "warn": Action("warn", ALWAYS, "message", "inert"),
    "require": Action("require.action", CHECK, "require", "guards holds git"),
    "judge": Action("judge.action", JUDGE, "judge", "holds"),
    "review_plan": Action("review_plan.action", CHECK, "review_plan", "guards"),
    "run": Action("run", EFFECT, "", "holds"),
    "script": Action("script", ALWAYS, "", "guards holds"),
    "mask": Action("mask", ALWAYS, "mask"),
    "notify": Action("notify", ALWAYS, ""),
    "snapshot": Action("snapshot", EFFECT, "", "git"),
    "save": Action("save", EFFECT, "save", "guards git"),
    # The compiler adds these.
    "track_turn": Action("track.turn", EFFECT, "", "git"),
    "track_changes": Action("track.changes", EFFECT, "", "git"),
    "track_call": Action("track.call", ALWAYS, ""),
    "track_end": Action("track.end", ALWAYS, ""),
    "track_stash": Action("track.stash", EFFECT, "", "git"),
    "track_approval": Action("track.approval", ALWAYS, ""),
    "track_earlier": Action("track.earlier", EFFECT, "", "inert"),
    "track_leaks": Action("track.leaks", ALWAYS, ""),
    "track_plan": Action("track.plan", EFFECT, ""),
    "track_evidence": Action("track.evidence", ALWAYS, "", "git"),
    "forget_context": Action("track.compaction", ALWAYS, ""),
}
