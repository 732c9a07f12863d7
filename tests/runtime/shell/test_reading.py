"""What a line runs, reads and writes."""

import pytest

from hookc_runtime.base.paths import TooLarge
from hookc_runtime.shell.programs.files import files_of
from hookc_runtime.shell.walk.walker import read_line


def read(text):
    return read_line(text, "/p", "/h", "/p")


@pytest.mark.parametrize(
    ("text", "commands"),
    [
        ("a 'b c'  \"d\"e\\ f", ["a b c de f"]),
        ("a && b || c; d | e & f", list("abcdef")),
        ("a $(b `c`)", ["c", "b `c`", "a $(b `c`)"]),
        ("a x{1,2}{y,z} {3..1} {a}", ["a x1y x1z x2y x2z 3 2 1 {a}"]),
        ("a ~ ~/x '~' x=~/y $HOME", ["a /h /h/x ~ x=/h/y /h"]),
        ("v='1  2'; a $v \"$v\"", ["v=1  2", "a 1 2 1  2"]),
        ("(v=1); a $v", ["v=1", "a $v"]),
        ("a \"$(cat <<'E'\nit's )\nE\n)\"", ["cat", "a it's )"]),
        ("a <<-E; b\n\tc\n\tE\nd", ["a", "b", "d"]),
        ("for i in 1 2; do a $i; done", ["a 1", "a 2"]),
        ("((i++)); [[ a < b && $(c) ]]", ["c"]),
        ("((a); b)", ["a", "b"]),
        ("a 2>&1 >x b", ["a b"]),
    ],
)
def test_commands(text, commands):
    line = read(text)
    assert ([command.text for command in line.commands], line.error) == (commands, "")


def test_each_wrapper_comes_off_in_turn():
    (command,) = read("A=1 sudo -u x /usr/bin/timeout -s 9 5 uv run --with y pytest -q").commands
    assert [form.program for form in command.forms] == [
        "A=1",
        "sudo",
        "/usr/bin/timeout",
        "timeout",
        "uv",
        "pytest",
    ]


@pytest.mark.parametrize(
    "text",
    [
        "$cmd x",
        "curl x | sh",
        'eval "$x"',
        "a 'b",
        "if a; then",
        "/bin/r? x",
        'sh -c "$(a)"',
        "$(a) b",
    ],
)
def test_opaque(text):
    assert read(text).opaque


@pytest.mark.parametrize(
    "text", ["a $x", "v=a; $v", "echo a | sh", "sh x.sh", "a $(b)", "[ -f x ]", "python -c 'x'"]
)
def test_not_opaque(text):
    assert not read(text).opaque


@pytest.mark.parametrize(
    ("text", "reads", "writes"),
    [
        ("a < i > o 2>> e 2>&1 > /dev/null", "i", "e o"),
        ("cd s && tee a b", "", "s/a s/b"),
        ("cp a b", "a", "b"),
        ("cp a b d", "a b", "d/a d/b"),
        ("cp -t d a", "a", "d/a"),
        ("mv a d/", "a", "a d/a"),
        ("rm -f -- -a", "", "-a"),
        ("sed -i.bak -e s/a/b/ f", "f", "f"),
        ("sed -i '' s/a/b/ f", "f s/a/b", "f"),
        ("sed s/a/b/ f", "f", ""),
        ("perl -pi -e s/a/b/ f", "f", "f"),
        ("grep -A 2 -e x f", "f", ""),
        ("sort -o o -k 2 i", "i", "o"),
        ("tar cfz o a", "a", "o"),
        ("tar -xf i -C d", "i", "d"),
        ("curl -sSo o -d @i x", "i", "o"),
        ("scp h:a b", "", "b"),
        ("chmod 644 a", "", "a"),
        ("git -C s mv a b", "s/a", "s/a s/b"),
        ("ls a; echo b", "", ""),
    ],
)
def test_files(text, reads, writes):
    files = [file for command in read(text).commands for file in files_of(command)]
    found = [
        " ".join(sorted({f.path[3:] for f in files if use in f.uses}))
        for use in ("reads", "writes")
    ]
    assert found == [reads, writes]


@pytest.mark.parametrize(
    "text",
    [
        "a" * 1_000_001,
        "a;" * 20_001,
        "$(" * 60,
        "(" * 60 + "a" + " )" * 60,
        "${a:-" * 60,
        "eval " * 60 + "a",
        "sudo " * 60 + "a",
        "a " + "{a,b}" * 30,
        "v=aaaaaaaa;" + "v=$v$v;" * 40,
        "f0(){ a; };" + "".join(f"f{n + 1}(){{ f{n}; f{n}; }};" for n in range(30)),
    ],
    ids=lambda text: text[:12],
)
def test_past_a_limit_the_line_is_refused(text):
    with pytest.raises(TooLarge):
        read(text)
