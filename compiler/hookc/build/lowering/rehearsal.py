"""Runs compiled rules through the real runtime, in this process, with no action carried out."""

from pathlib import Path

from hookc.build.lowering.supposed import Supposed, Supposition
from hookc.language.model import Json
from hookc_runtime.agents.hosts import agent_named
from hookc_runtime.engine.run import Run
from hookc_runtime.engine.stages import decide
from hookc_runtime.matching.facts import Facts
from hookc_runtime.matching.rules import RuleSet, index_of
from hookc_runtime.model.answer import Answer
from hookc_runtime.records.history import PROMPTS, WHOLE, History
from hookc_runtime.repo.project import Project


class Rehearsal(RuleSet):
    """Rules that need not be applied. Its peers are the other rehearsals given as `others`."""

    def __init__(self, compiled: Json, folder: Path, project: Project) -> None:
        super().__init__(index_of(compiled), folder.as_posix(), project)
        self.others: dict[str, RuleSet] = {}

    def peer_folders(self) -> list[str]:
        return list(self.others)

    def peer(self, folder: str) -> RuleSet:
        return self.others[folder]


def facts_of(
    event: str,
    payload: Json,
    project: Project,
    supposed: Supposition | None = None,
    scope: str = "",
    agent: str = "claude",
) -> Facts:
    payload = {"hook_event_name": event, **payload}
    call = agent_named(agent).parse(event, payload, project.root)
    return Supposed(call, project, scope, supposed) if supposed else Facts(call, project, scope)


def rehearse(facts: Facts, scopes: list[Rehearsal]) -> Answer:
    """All scopes' answers as one, combined as the client would."""
    combined = Answer()
    for rules in scopes:
        answer = facts.call.agent.new_answer(facts.call.event)
        try:
            decide(facts, rules, answer, dry=True)
        except (ValueError, TimeoutError) as error:
            answer.fail(
                "hookc", error, rules.options["on_error"] if rules.guards(facts.call) else "ignore"
            )
        combined.remarks += answer.remarks
        combined.errors += answer.errors
        combined.fired.update(answer.fired)
        combined.spared.update(answer.spared)
        combined.updated_input = answer.updated_input or combined.updated_input
    return combined


def new_history() -> History:
    """Of a conversation that has had one prompt, and no call."""
    history = History()
    history.add(WHOLE)
    history.add(PROMPTS)
    return history


def look_back(facts: Facts, scopes: list[Rehearsal], history: History) -> None:
    """Adds a prompt, or a call that is over, to a history that stands in for the stored one."""
    history.now += 1
    facts.given_history, facts.is_dry = history, True
    for rules in scopes:
        facts.read_with(rules.programs)
        run = Run(facts, rules, Answer())
        for rule in rules.of_event(facts.call.event):
            if rule["action"] == "track_earlier":
                run.act(run.hit_for(rule, facts))
