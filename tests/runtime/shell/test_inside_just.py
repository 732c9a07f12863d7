"""What hookc finds in a justfile, against what just runs."""

import pytest

from support.markers import compare

FILES = {
    "more.just": "more:\n  touch more.ran\n",
    "tools/mod.just": "first:\n  touch first.ran\nclean:\n  touch clean.ran\n",
    "sub/justfile": "set fallback\nclean:\n  touch clean.ran\n",
}
OTHER = "\nother:\n  touch other.ran\n"
# name: (the justfile, the line, and what hookc also finds because it cannot tell)
CASES = {
    "option of the recipe": ("test *a:\n  touch t.ran", "just test -s -n"),
    "twins": ("[unix]\na:\n  touch u.ran\n[windows]\na:\n  touch w.ran", "just a"),
    "twins reversed": ("[windows]\na:\n  touch w.ran\n[linux, macos]\na:\n  touch u.ran", "just"),
    "import": ("import 'more.just'\nimport? 'absent.just'\na: more", "just"),
    "module": ("mod tools", "just tools clean"),
    "module path": ("mod tools", "just tools::clean"),
    "module default": ("mod t 'tools/mod.just'", "just t"),
    "module needed": ("mod tools\na: tools::clean", "just a"),
    "default": ("a:\n  touch a.ran\n[default]\nb:\n  touch b.ran", "just"),
    "folder": ("", "just sub/clean"),
    "fallback": ("", "cd sub && just other"),
    "backtick": ("x := `touch x.ran`\na:", "just a"),
    "long backtick": ("x := ```\n  touch x.ran\n```\na:", "just --evaluate"),
    "backtick in a line": ("a:\n  echo {{ `touch a.ran` }}\nb:\n  echo {{ `touch b.ran` }}", "just"),
    "backtick as a default": ("a x=`touch a.ran`:", "just"),
    "overridden backtick": ("x := `touch x.ran`\na:\n  touch {{x}}.ran", "just x=y"),
    "shell function": ("x := shell('touch x.ran')\na:", "just"),
    "arguments of a need": ("a: (b 'touch' 'x') && (b 'touch' 'y')\nb c n:\n  {{c}} {{n}}.ran", "just"),
    "passed on": ("a n: (b n + 'x')\nb n:\n  touch {{n}}.ran", "just a q"),
    "several": ("a n:\n  touch {{n}}.ran\nb:\n  touch b.ran", "just a other b"),
    "variadic": ("a +c:\n  {{c}}", "just a touch x.ran other"),
    "expression": ("d := 'sub' / \"a\" + '.ran'\na:\n  touch {{ d }}", "just"),
    "known condition": ("m := 'x'\nn := if m == 'x' { 'y' } else { 'n' }\na:\n  touch {{n}}.ran", "just"),
    "unknown condition": ("n := if arch() == 'x' {\n 'y'\n} else {\n 'n'\n}\na:\n  touch {{n}}.ran", "just", "y"),
    "environment": ("t := env('TOOL', 'touch')\na:\n  {{t}} a.ran", "just"),
    "set": ("n := 'a'\na:\n  touch {{n}}.ran", "just --set n b a"),
    "alias": ("alias z := b\na:\n@b:\n  -touch b.ran", "just z"),
    "exported": ("export N := 'x'\na $M='y':\n  touch $N$M.ran", "just"),
    "positional": ("set positional-arguments\na n:\n  touch $1.ran", "just a x"),
    "script": ("a:\n  #!/bin/sh\n  cd sub\n\n  touch a.ran", "just"),
    "working folder": ("[working-directory: 'sub']\na:\n  touch a.ran", "just"),
    "no cd": ("[no-cd]\na:\n  touch a.ran", "cd tools && just a"),
    "text like a recipe": ("x := \'\'\'\nb:\n  touch x.ran\n\'\'\'\n[doc('c: d')]\nb:\n  touch b.ran", "just b"),
    "command": ("", "just -c touch c.ran"),
    "named file": ("", "just -f more.just -d sub"),
    "dry": ("x := `touch x.ran`", "just -n other"),
}  # fmt: skip


@pytest.mark.parametrize("name", CASES)
def test_against_just(project, name):
    justfile, line, *doubtful = CASES[name]
    ran = compare(project, "just", {**FILES, "justfile": justfile + OTHER}, line, *doubtful)
    assert bool(ran) == (name != "dry")
