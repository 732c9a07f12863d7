"""The stages of one run, in their order. docs/language.md tells the same, under "When several
rules fire"."""

from __future__ import annotations

from hookc_runtime.base.limit import TimeLimit
from hookc_runtime.engine.run import Run, stage_of
from hookc_runtime.model.actions import ALWAYS, CHECK, EFFECT, JUDGE, REWRITE, STOP, TELL
from hookc_runtime.records import overrides
from hookc_runtime.secrets.redact import use_secrets

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.matching.facts import Facts
    from hookc_runtime.matching.rules import RuleSet
    from hookc_runtime.model.answer import Answer
    from hookc_runtime.model.hit import Hit


def decide(facts: Facts, rules: RuleSet, answer: Answer, dry: bool = False) -> None:
    """Fills the answer, which keeps what was decided even if this raises.

    With `dry`, nothing is run, sent or stored.
    """
    if facts.call.fault:
        raise ValueError(facts.call.fault)
    facts.is_dry, facts.journal_settings = dry, rules.journal
    facts.secret_settings = rules.secrets
    use_secrets(facts.secrets)
    facts.read_with(rules.programs)
    run = Run(facts, rules, answer)
    with TimeLimit():
        for stage in (pick_candidates, rewrite, match):
            stage(run)
    if run.hits or run.is_rewritten:
        for stage in (stop, judge_new_input, check, ask_the_judge, tell, have_effects):
            stage(run)
    for stage in (log_bypassed, tidy_the_answer, remember):
        stage(run)


def pick_candidates(run: Run) -> None:
    for rule in run.rules.candidates(run.facts):
        (run.bypassed if run.rules.why_bypassed(rule) else run.candidates).append(rule)


def rewrite(run: Run) -> None:
    """Each rewrite sees the one before it."""
    for rule in run.candidates:
        if stage_of(rule) == REWRITE:
            run.act(run.hit_for(rule, run.facts))
            run.follow_rewrite()


def match(run: Run) -> None:
    """Guards judge the call before and after a rewrite. All else sees only the result."""
    rules, candidates = run.rules, run.candidates
    if run.is_rewritten:
        guards = [rule for rule in candidates if stage_of(rule) == STOP]
        run.hits += filter(None, [run.hit_for(rule, run.original) for rule in guards])
        known = [hit.rule for hit in run.hits]
        candidates = [rule for rule in rules.candidates(run.facts) if rule not in known]
        candidates = [rule for rule in candidates if not rules.why_bypassed(rule)]
    others = [
        rule for rule in candidates if rule["action"] != "allow" and stage_of(rule) != REWRITE
    ]
    run.hits += filter(None, [run.hit_for(rule, run.facts) for rule in others])
    allowing = [rule for rule in candidates if rule["action"] == "allow"]
    allowing = [rule for rule in allowing if not rules.is_replaced(rule)]
    if allowing:
        from hookc_runtime.matching.approval import approval

        run.attempt(allowing[0], lambda: run.hits.extend(approval(allowing, run.facts)[0]))


def stop(run: Run) -> None:
    """`deny` and `ask`, and the actions that a denied call has too."""
    if run.event.guarded and not run.is_dry:
        for hit in run.hits:
            if reason := overrides.reason_for(run.facts.root, hit.rule, run.original.call):
                run.lifted.append((hit, reason))
    for hit in _hits_at(run, STOP) + _hits_at(run, ALWAYS):
        run.act(hit)
    if run.lifted and run.answer.decision != "deny":  # else the person's leave is kept
        from hookc_runtime.engine.bypassed import use_leaves

        use_leaves(run)


def judge_new_input(run: Run) -> None:
    """A script may have changed the input. Other scopes never see this one's changes."""
    is_changed = run.event_name == "PreToolUse" and run.follow_rewrite()
    if is_changed and any(hit.rule["action"] == "allow" for hit in run.hits):
        run.answer.drop("allow")  # they approved the input as it was
    if run.is_rewritten:
        from hookc_runtime.engine.scopes import other_scopes, stop_by

        if is_changed:
            stop_by(run, run.rules)
        for scope in other_scopes(run):
            stop_by(run, scope)


def check(run: Run) -> None:
    """`require` and `review_plan`. From here on, nothing is run for a call that is denied."""
    run.is_denied = run.answer.decision == "deny"
    later = _hits_at(run, CHECK) + _hits_at(run, JUDGE) + _hits_at(run, EFFECT)
    if run.event.gates and not run.is_denied and any("serves" not in hit.rule for hit in later):
        from hookc_runtime.engine.scopes import is_denied_elsewhere

        run.is_denied = is_denied_elsewhere(run)
    if not run.is_denied:
        for hit in _hits_at(run, CHECK):
            run.act(hit)


def ask_the_judge(run: Run) -> None:
    """Only where nothing else has decided."""
    judges = _hits_at(run, JUDGE)
    if run.event_name == "PermissionRequest":
        from hookc_runtime.engine.scopes import keep_raised_prompt

        keep_raised_prompt(run, bool(judges))
    for hit in judges:
        if not (run.is_denied or run.answer.decision or run.answer.errors):
            run.act(hit)
    run.is_denied = run.is_denied or run.answer.decision == "deny"


def tell(run: Run) -> None:
    """`context`, unless a denial would keep the model from hearing it."""
    if not run.is_denied or run.event_name == "PreToolUse":
        for hit in _hits_at(run, TELL):
            run.act(hit)


def have_effects(run: Run) -> None:
    if not run.is_denied:
        for hit in _hits_at(run, EFFECT):
            run.act(hit)


def log_bypassed(run: Run) -> None:
    if run.bypassed or run.facts.excepted:
        from hookc_runtime.engine.bypassed import log_matches

        log_matches(run)


def tidy_the_answer(run: Run) -> None:
    answer = run.answer
    if run.event_name == "PermissionRequest" and answer.decision == "ask":
        answer.drop("ask")  # the prompt is on its way already
        answer.drop("allow")
    if answer.errors and run.event.guarded:
        answer.drop("allow")
    if run.rules.secrets.get("masks"):  # a check's output may hold a secret too
        for remark in answer.remarks:
            remark.text = run.facts.secrets.masked(remark.text)
    if len(answer.remarks) > 1:
        rules = run.rules.of_event(run.event_name) if run.is_rewritten else run.candidates
        order = {rule["name"]: index for index, rule in enumerate(rules)}
        answer.remarks.sort(key=lambda remark: order.get(remark.rule, len(order)))


def remember(run: Run) -> None:
    """What later runs need: questions, stopped calls, and a turn's attempts."""
    answer, call = run.answer, run.facts.call
    if run.is_dry:
        return
    if run.event_name == "PreToolUse" and answer.decision == "ask":
        from hookc_runtime.records.marks import await_answer, note_asked

        note_asked(call)
        await_answer(call, [remark.rule for remark in answer.of_kind("ask")])
    if run.event.guarded and answer.decision in ("deny", "ask"):
        from hookc_runtime.engine.bypassed import note_stops

        note_stops(run.hits, run.original, run.rules, answer)
    if run.event.loops:
        from hookc_runtime.records.attempts import spend_attempts

        is_held = spend_attempts(run.facts.turn, answer)
        if call.event == "Stop":
            run.facts.turn.note_stop(is_held)


def _hits_at(run: Run, stage: str) -> list[Hit]:
    """Where a denial keeps nothing from happening, rules act in file order, and the judge last."""

    def stage_here(hit: Hit) -> str:
        own = stage_of(hit.rule)
        return own if run.event.gates or own == JUDGE else ALWAYS

    lifted = [hit for hit, _ in run.lifted]
    return [hit for hit in run.hits if stage_here(hit) == stage and hit not in lifted]
