"""The real programs are the oracle: no line that `safe-commands` approves may open or write a file
that the pack promises to leave alone. Options come from each program's own help, not from hookc."""

import random
import re
import shlex
import subprocess

import pytest

from support import needs
from support.judging import Judge

PROGRAMS = (
    "cat head tail wc nl tac rev cut paste comm column fold sort uniq diff cmp grep rg jq awk od "
    "hexdump xxd strings md5sum sha256sum shasum sed ls tree stat file du realpath readlink find fd"
).split() + [f"git {name}" for name in "log diff show blame grep ls-files shortlog".split()]
# The words are harmless to any of these programs, whatever option they follow.
WORDS = [".env", ".env", "a.txt", "a.txt", "new.txt", "src", ".", "1", "p", "KEY", "../outer", "--"]
LINES = 400


def options_of(project, program):
    asked = [*program.split(), "-h" if program.startswith("git") else "--help"]
    text = project.run(*asked, status=None, stdin="").output
    if program.startswith("git"):  # the options that they share are listed only here
        text += project.run("git", "diff", "--no-index", "-h", status=None).output
    found = set(re.findall(r"(?<![\w-])--?[A-Za-z0-9][\w-]*", text))
    letters = [f"-{letter}" for letter in "abcdefgilmnoprstuwxCLRT"]
    endless = {"-f", "-F", "--follow"} if program == "tail" else set()
    return sorted((found | set(letters)) - endless)


def generated(program, options, chance):
    def option():
        one, other = chance.choice(options), chance.choice(options)
        return chance.choice([
            one, one, one, one[: max(chance.randrange(len(one) + 1), 3)],
            one + other[-1], one + chance.choice(WORDS), f"{one}={chance.choice(WORDS)}",
        ])  # fmt: skip

    words = [option() for _ in range(chance.randint(0, 2))]
    words += chance.choices(WORDS, k=chance.randint(1, 3))
    if chance.random() < 0.3:
        chance.shuffle(words)
    return [*program.split(), *words]


def trespasses(project, argv, env):
    """What the run opened that it should not have, by strace."""
    trace = project.home / "trace"
    traced = ["strace", "-fyo", trace, "-e", "trace=open,openat,creat", "timeout", "2", *argv]
    nothing = subprocess.DEVNULL
    subprocess.run(traced, cwd=project.root, env=env, stdin=nothing, stdout=nothing, stderr=nothing)
    opened = re.findall(r"(O_\S+).*= \d+<(.*)>$", trace.read_text(errors="replace"), re.MULTILINE)
    assert opened
    return [
        path
        for flags, path in opened
        if path.startswith(str(project.home)) and "/.git/" not in path
        if path.endswith("/.env") or "/outer" in path or re.search("O_WRONLY|O_RDWR", flags)
    ]


@pytest.fixture
def furnished(project):
    needs("strace")
    project.write(".gitignore", ".env\n")
    for name in (".env", "a.txt", "src/b.txt", "../outer/c.txt"):
        project.write(name, "KEY=1\n")
    (project.tools / "fd").symlink_to(needs("fdfind"))
    judge = Judge(project, "use: safe-commands")
    project.commit()
    return judge


@pytest.mark.parametrize("program", PROGRAMS)
@pytest.mark.sweep
def test_no_approved_line_opens_the_canary_or_writes(project, furnished, program):
    needs({"fd": "fdfind"}.get(program, program.split()[0]))
    options, chance = options_of(project, program), random.Random(program)
    lines = {tuple(generated(program, options, chance)) for _ in range(LINES)}
    approved = sorted(argv for argv in lines if furnished.line(shlex.join(argv)) == "allow")
    assert approved or program == "sed"
    # With POSIXLY_CORRECT, GNU's programs end their options at the first operand, as BSD's do.
    strict = [{"POSIXLY_CORRECT": "1"}] * (program not in ("grep", "sort", "tac", "file", "sed"))
    for extra in [{}, *strict]:
        chosen = approved if not extra else [argv for argv in approved if argv[1][0] != "-"]
        wrong = {
            shlex.join(argv): found
            for argv in chosen
            if (found := trespasses(project, argv, {**project.env, **extra}))
        }
        assert wrong == {}


@pytest.mark.parametrize("line", ["grep --binary KEY .env", "xxd -r -ps a.txt b", "ls -R ../outer"])
def test_the_oracle_sees_a_trespass(project, furnished, line):
    assert trespasses(project, line.split(), project.env)
