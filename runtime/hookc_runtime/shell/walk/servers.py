"""Whether a line starts something that never ends by itself."""

from __future__ import annotations

from hookc_runtime.base import paths
from hookc_runtime.base.regex import regex
from hookc_runtime.shell.walk.walker import read_line

_LASTING = (
    r"(?:[\w.-]+[:._-])?(?:dev|serve|server|runserver|start|watch|preview|up)(?:[:.][\w:-]+)?"
)
_PROGRAMS = r"uvicorn|gunicorn|hypercorn|nodemon|puma|vite|storybook|air|flask|streamlit"
# These lead up to the word that says what is run.
_LEADING = r"run|run-script|exec|task|compose|artisan|(?:.*/)?manage\.py"
_FOLLOWING = (
    r"tail(?: .*)? -[fF]\b|.* logs(?: .*)? (?:-f|--follow)\b|.* --watch(?:All)?(?: |$)|tsc .*-w\b"
)
_ONCE = ("build", "test")


def starts_a_server(text: str) -> bool:
    """By a command's program or its first word, and not by an option such as `--dev`."""
    try:
        commands = read_line(text, "/", "/", "/").commands
    except (ValueError, paths.TooLarge):
        return False
    for form in [command.forms[-1] for command in commands]:
        words = [word.text for word in form.words[1:] if word.text[:1] != "-"]
        verbs = [word for word in words if not regex(_LEADING).fullmatch(word)][:1]
        names = [paths.name("/" + word) for word in (form.program, *verbs)]
        if form.program in ("cd", "pytest") or not {*verbs}.isdisjoint(_ONCE):
            continue
        if regex(_PROGRAMS).fullmatch(names[0]) or regex(_FOLLOWING).match(form.text):
            return True
        if any(regex(_LASTING).fullmatch(name) for name in names):
            return True
    return False
