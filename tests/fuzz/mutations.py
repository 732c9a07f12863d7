"""Changes that keep an input nearly well-formed, so that it gets past the first checks."""

import yaml

from hookc.agents.claude_code.events import EVENTS
from hookc.language import model, options, patterns
from hookc.language.catalogue import built_in
from hookc.language.condition_rows import CONDITIONS

SHELL = r"""$( ) ` ${ } $(( )) " ' $' \ <<E <<-'E' <<< < > >& | && ; ;; & ( [[ ]] { , .. ~ * ? [ = =( $v "$@" v=
${v:- - -- -c {} + if then fi for in do done case esac while function f() time ! / @ :""".split()
KEYS = [
    *model.RULE_KEYS, *CONDITIONS, *patterns.PROGRAM_KEYS, *patterns.TEXT_FORMS,
    *(key for kind in model.ACTIONS.values() for key in options.fields_of(kind.options)),
    "hits", "misses", "tool_input", "tool_input.command", "tool_name", "cwd", "prompt", "file_path",
    "hook_event_name", "use", "folders", "options", "redact", "type", "args", "",
]  # fmt: skip
VALUES = [
    *EVENTS, None, True, 0, 1.5, [], {}, "", " ", "*", "**", "/", "//", "~", "!", "/a/", "/(?i)a|b/",
    "{a,}", "[", "-f", "a b", "git", "Bash", "{{ file }}", "{{ files }}", "{{ a.b }}", "\0", "é\n",
    "http://[", "1e999", "x" * 300,
]  # fmt: skip


def shell(data, random):
    at = random.randrange(len(data) + 1)
    program = random.choice(list(built_in()))
    options = list(built_in()[program].get("options", ()))
    word = random.choice(
        [*random.sample(SHELL, 4), "\n", f"; {program} {random.choice([*options, ''])}"]
    )
    space = random.choice(["", " "])
    return (
        data[:at] + f"{space}{word}{space}".encode() + data[at + random.choice([0, 0, 1, 5, 999]) :]
    )


def loader(data, random):
    def fresh():
        shapes = [lambda: random.choice(VALUES)] * 4
        return random.choice(
            [*shapes, lambda: [fresh(), fresh()], lambda: {random.choice(KEYS): fresh()}]
        )()

    def changed(value):
        if isinstance(value, dict) and value and random.random() < 0.95:
            key = random.choice(list(value))
            if random.random() < 0.75:
                return {**value, key: changed(value[key])}
            kept = {
                name: item for name, item in value.items() if name != key or random.random() < 0.5
            }
            return {**kept, random.choice(KEYS): random.choice([value[key], fresh()])}
        if isinstance(value, list) and value and random.random() < 0.7:
            return [*value[1:], changed(value[0])]
        return fresh()

    try:
        return yaml.dump(
            changed(yaml.load(data, yaml.CSafeLoader)), Dumper=yaml.CSafeDumper
        ).encode()
    except (yaml.YAMLError, ValueError, TypeError, RecursionError):
        return data


def _shuffled(data, chance):
    """Moves stretches of the input about, and now and then puts in a byte that means something."""
    for _ in range(chance.randint(1, 4)):
        at, start = (chance.randint(0, len(data)) for _ in range(2))
        odd = bytes([chance.choice(b"\0\n\r\t \"'`$(){}[]\\,:=%@<&\xff")])
        piece = chance.choice([data[start : start + chance.randint(1, 12)], odd, b""])
        data = data[:at] + piece + data[at + chance.randint(0, 3) :]
    return data


powershell = patch = started = report = settings = _shuffled
secrets = mcp = plan = tasks = output = dotenv = checkers = log = _shuffled
