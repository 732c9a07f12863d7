"""The catalogue, and a team's own `programs`. The lines are only ever read."""

import pytest

from hookc.language import model, options
from hookc.language.catalogue import built_in_nodes
from hookc.language.condition_rows import CONDITIONS
from hookc_runtime.matching.trial import condition_named
from hookc_runtime.model import actions
from hookc_runtime.model import options as typed
from support import REPOSITORY
from support.judging import furnish

GUARDS = "use: [destructive, git, secrets, services, safe-commands, safe-services, undo]\n"
OWN = """
programs:
  with-env: {wraps: true, options: {-e|--env: value, -f: reads, -q: flag}}
  kc: {like: kubectl}
  dc: {like: docker compose}
  show: {like: cat}
  deployctl: {options: {--site: value}, verbs: {destroys: [teardown, db drop], reads: [status, db list]}}
  bundle-logs: {operands: reads}
  stamp: {operands: writes}
  nuke: {operands: deletes}
"""
DECISIONS = {
    "deny": [
        "with-env git push -f", "with-env -e prod -q git push -f", "./bin/with-env --env=a sudo git push -f",
        "with-env -f .env ls", "with-env --new x git push -f", "show .env", "bundle-logs a .env", "nuke ~",
        "stamp /dev/sda", "sh -c 'with-env cat .env'",
    ],
    "ask": [
        "kc delete ns prod", "dc down -v", "deployctl teardown", "deployctl --site a db drop b",
        "deployctl --new a teardown", "npm run down",
    ],
    "allow": ["deployctl status", "deployctl --site a db list", "kubectl get pods"],
    None: [
        "with-env ls", "with-env -e git push -f", "kc get pods", "show README.md", "bundle-logs README.md",
        "deployctl status teardown --new", "deployctl db migrate", "deployctl teardown --help",
    ],
}  # fmt: skip


def test_every_guard_knows_a_teams_own_programs(project):
    furnish(project).write("package.json", '{"scripts": {"down": "with-env deployctl teardown"}}')
    project.apply(GUARDS + OWN)
    found = {line: project.bash(line).decision for lines in DECISIONS.values() for line in lines}
    assert found == {line: decision for decision, lines in DECISIONS.items() for line in lines}


def test_a_row_holds_in_its_layer_and_those_after_it(project):
    project.write("team.yaml", "programs: {with-env: {wraps: true}}")
    local = "programs: {mine: {wraps: true}}\nrules: {r: {event: PreToolUse, match: {command: deploy}, deny: No}}"
    project.write("hooks.local.yaml", local)
    project.apply("use: [git, team.yaml]")
    lines = ["with-env git push -f", "with-env deploy", "mine deploy", "mine git push -f"]
    expected = ["deny", "deny", "deny", None]
    assert [project.bash(line).decision for line in lines] == expected
    assert [project.json("explain", line)["decision"] for line in lines] == [*expected[:3], "none"]


def test_taking_a_row_away_loosens_the_rules(project):
    project.apply(GUARDS + OWN)
    project.commit()
    project.write("hooks.yaml", GUARDS)
    assert (
        "Nothing is loosened"
        not in project.hookc("plan", "--base", "main", "--format", "markdown").stdout
    )


@pytest.mark.parametrize(("row", "said"), [
    ("git: {wraps: true}", "`git` is built in"),
    ("git sync: {operands: reads}", "`git` is built in"),
    ("a: {like: kubctl}", "knows no program `kubctl`"),
    ("a: {like: b}, b: {like: a}", "cycle"),
    ("a: {like: cat, wraps: true}", "stands alone"),
    ("a: {wraps: true, operands: reads}", "are a command"),
    ("a: {operands: read}", "`reads`"),
    ("a: {options: {env: value}}", "not an option"),
    ("a: {verbs: {destroy: x}}", "`destroys`"),
    ("a: {effects: only-reads}", "unknown key"),
    ("bin/a: {wraps: true}", "Leave its folder out"),
])  # fmt: skip
def test_a_wrong_row_is_an_error(project, row, said):
    project.write("hooks.yaml", f"programs: {{{row}}}")
    assert said in project.hookc("plan", status=1).stderr


def test_the_catalogues_examples(project):
    furnish(project).apply("use: [destructive, git, secrets, services]")
    rows = [node.data().get("examples", {}) for _, node in built_in_nodes()]
    for kind, decisions in (("stops", {"ask", "deny"}), ("passes", {None})):
        lines = {line for examples in rows for line in examples.get(kind, ())}
        assert lines
        assert [line for line in lines if project.bash(line).decision not in decisions] == []


@pytest.mark.parametrize("name", [name for name in model.ACTIONS if name != "native"])
def test_an_action_has_all_its_parts(name):
    row = model.ACTIONS[name]
    fields = set(options.fields_of(row.options))
    assert row.does and row.options.__doc__ and set(row.does_with) <= fields
    assert __import__("hookc_runtime.actions." + actions.ACTIONS[name].module, fromlist=["act"]).act
    if len(fields) > 1:
        assert set(getattr(typed, row.options.__name__).__annotations__) == fields


FILES = {path.stem for path in (REPOSITORY / "runtime/hookc_runtime/conditions").glob("[a-z]*.py")}


@pytest.mark.parametrize("key", sorted({*FILES, *CONDITIONS} - {"fields"}))
def test_a_condition_has_all_its_parts(key):
    row = CONDITIONS[key]
    assert row.doc and (row.if_false or "{}" in row.sentence)
    assert row.tested is condition_named(key)
