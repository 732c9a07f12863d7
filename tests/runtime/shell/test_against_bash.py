"""Whatever bash runs, hookc has found, or has called the line opaque.

The only programs on PATH are stand-ins that record their arguments, and bash itself.
"""

import shlex
import shutil
import subprocess

from hypothesis import given, settings
from hypothesis import strategies as st

from hookc_runtime.shell.walk.walker import read_line

PROGRAMS = ("aa", "bb", "cc")
program = st.sampled_from(
    [
        *PROGRAMS,
        "'aa'",
        'b"b"',
        "\\cc",
        "$'\\x61a'",
        "$v",
        '"$v"',
        "${v}",
        "$u aa",
        "{aa,x}",
        "a\\\na",
        "${u:-bb}",
    ]
)
word = st.sampled_from(
    [
        "x",
        "-f",
        "'a b'",
        '"c; aa"',
        "\\;",
        "a#b",
        "{1..3}",
        "p{q,r}",
        "$v",
        '"$w"',
        "$w",
        "''",
        "~",
        '"\\$(aa)"',
        "'$(bb)'",
        "$'a\\'b'",
        "if",
        "}",
        '"$1"',
        '"${arr[@]}"',
        "2>&1",
    ]
)
simple = st.builds(
    lambda first, rest: " ".join([first, *rest]), program, st.lists(word, max_size=3)
)
setting = st.sampled_from(
    [
        "v=aa",
        "v=bb",
        "v='cc -z'",
        "w='1 2'",
        "export v=cc",
        "unset v",
        "arr=(m 'n o')",
        "set -- k",
        "v+=a",
        "read v <<< bb",
        "w=$v",
        "shift",
        "printf -v v cc",
    ]
)
ONE = (
    "( %s )", "{ %s; }", "aa $( %s )", 'bb "$( %s )"', "cc <( %s )", "! %s", "%s # bb", "z=$( %s )", "aa ${u:-$( %s )}",
    "for v in aa cc; do %s; done", "for i in 1 2; do %s; done", "case x in y) cc;; x) %s;; esac", "aa <<E\n$( %s )\nE\n:",
    "[[ -n $( %s ) ]]", "while aa; do %s; break; done",
)  # fmt: skip
QUOTED = (
    "eval %s",
    "bash -c %s",
    "echo %s | bash",
    "bash <<< %s",
    "command eval %s",
    "trap %s EXIT",
    "v=cc bash -c %s",
)
TWO = (
    "%s; %s",
    "%s && %s",
    "%s || %s",
    "%s | %s",
    "%s\n%s",
    "if %s; then %s; fi",
    "if false; then %s; else %s; fi",
    "%s & %s; wait",
)


def bigger(inner):
    closed = inner.map(lambda text: f"{{ {text}\n}}" if "#" in text or "\n" in text else text)
    return st.one_of(
        st.builds(str.__mod__, st.sampled_from(ONE), closed),
        st.builds(lambda shape, text: shape % shlex.quote(text), st.sampled_from(QUOTED), inner),
        st.builds(lambda shape, a, b: shape % (a, b), st.sampled_from(TWO), closed, closed),
        st.builds(lambda a, b: f"f{len(a)}() {{ {a}; }}; {b}; f{len(a)} arg", closed, closed),
    )


lines = st.builds(
    "{}; {}".format, setting, st.recursive(st.one_of(simple, simple, setting), bigger, max_leaves=6)
)


def test_whatever_bash_ran_was_found(tmp_path):
    tools, record = tmp_path / "bin", tmp_path / "ran"
    tools.mkdir()
    record.mkdir()
    (tools / "bash").symlink_to(shutil.which("bash"))
    for name in PROGRAMS:
        (tools / name).write_text(f'#!/bin/sh\nprintf "%s\\0" {name} "$@" > {record}/$$\n')
        (tools / name).chmod(0o755)
    exact = []

    @settings(max_examples=500)
    @given(lines)
    def check(text):
        env = {"PATH": str(tools), "HOME": "/nowhere"}
        subprocess.run(
            [tools / "bash", "-c", text],
            env=env,
            cwd=record,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=20,
        )
        ran = [path.read_text().split("\0")[:-1] for path in record.iterdir()]
        for path in record.iterdir():
            path.unlink()
        line = read_line(text, str(record), "/nowhere", str(record))
        forms = [form for command in line.commands for form in command.forms]
        for argv in [] if line.opaque else filter(None, ran):
            same = [form for form in forms if form.program == argv[0]]
            if any([word.text for word in form.words] == argv for form in same):
                exact.append(argv)
            else:
                assert any(not word.known for form in same for word in form.words), argv

    check()
    assert len(exact) > 100  # or calling everything opaque would pass
