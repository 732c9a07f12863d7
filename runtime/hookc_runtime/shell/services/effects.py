"""Whether a command destroys something of a service's, or only reads."""

from __future__ import annotations

from hookc_runtime.base import paths
from hookc_runtime.base.regex import regex
from hookc_runtime.shell.line import Form, Word
from hookc_runtime.shell.services.table import (
    CLIS,
    DESTROYING,
    DRY_RUNS,
    HTTP_CLIENTS,
    OTHER,
    READING,
    Cli,
)

_DELETE = r"(?i) (?:-[a-z]*X|(?-i:--request|--method)|-m|-Method)[ =]?delete\b|^(?:https?|xh)(?: -\S+(?: [^-\s]\S*)?)*? delete "
_SENDS = r" (?:-[a-zA-Z]*X|--request|--method)[ =]?[Pp]| -d| --(?:data|json)|^(?:wget.* --post|(?:https?|xh) (?:-\S+ )*P(?:OST|UT) )"
_DELETING_PATH = (
    r"(?i)\S/(?:_?delete(?:[-_]\w+)*|doDelete|doWipeOutWorkspace|purge\w*|_close)(?:[/? ]|$)"
)
_OTHER_ENDPOINT = r"(?:^|=)(?:fileb?://|(?!gs://|s3://|https://(?:github\.com|gitlab\.com|sqs\.[\w.-]*amazonaws\.com)/)[\w+]+://)"


def _has_all(phrase: list[list[str]], words: list[str]) -> bool:
    return all(any(_fits(choices, word) for word in words) for choices in phrase)


def _fits(choices: list[str], word: str) -> bool:
    return any(paths.stars_match(choice.split("*"), word) for choice in choices)


def destroys(form: Form) -> bool:
    program, words = form.program.removesuffix(".sh"), form.words[1:]
    if program == "java" and len(words) > 1 and words[1].text.endswith("jenkins-cli.jar"):
        program, words = "jenkins-cli", words[2:]
    cli = CLIS.get("kafka-*" if program[:6] == "kafka-" else program)
    texts = [word.text for word in words]
    texts = texts[: texts.index("--")] if "--" in texts else texts
    if not (cli or program in HTTP_CLIENTS) or _does_nothing(program, texts):
        return False
    if program in HTTP_CLIENTS and (not cli or texts[:1] in (["api"], ["rest"])):
        sends = regex(_SENDS).search(form.text) and regex(_DELETING_PATH).search(form.text)
        return bool(sends or regex(_DELETE).search(form.text))
    assert cli
    path, flags, verb = _path_of(cli, texts)
    if any(_has_all(phrase, [*path[:2], *flags]) for phrase in cli.phrases("spares")):
        return False
    return verb or any(_has_all(phrase, [*path, *flags]) for phrase in cli.phrases("destroys"))


def _does_nothing(program: str, texts: list[str]) -> bool:
    for text in texts:
        name, _, value = text.partition("=")
        if name in DRY_RUNS and value not in ("false", "none"):
            return True
    short = ["-n"] if program in ("rclone", "restic", "borg", "cargo") or "rsync" in texts else []
    asks_for_help = texts[-1:] == ["-h"] or (program == "aws" and texts[2:] == ["help"])
    return asks_for_help or any(text in short for text in texts)


def _path_of(cli: Cli, texts: list[str]) -> tuple[list[str], list[str], bool]:
    """The words up to its verb, its options, and whether that verb destroys.

    A word after an unknown option may be that option's value, so it never ends the search.
    """
    flags = [text.partition("=")[0] for text in texts if text[:1] == "-"]
    flags += ["-" + letter for flag in flags if flag[:2] != "--" for letter in flag[1:]]
    path: list[str] = []
    places = 0
    for before, text in zip(["", *texts], texts):
        if text[:1] in ("-", "+") or before in cli.words("valued") or places >= cli.depth:
            continue
        is_sure = before[:1] != "-" or "=" in before
        places += is_sure
        path.append(text)
        pieces = regex("[-_:]").split(text) if regex(r"[a-z][a-z0-9_:-]*$").match(text) else [""]
        is_noun = len(path) == 1 and text in ("logs", "version") and cli.depth > 1
        is_other = pieces[0] in (*READING, *OTHER) or (text == "run" and cli.only)
        if is_other and is_sure and not is_noun and text != "create-invalidation":
            return path, flags, False
        if (
            not cli.only
            and pieces[0] not in READING
            and any(piece in DESTROYING for piece in pieces)
        ):
            return path, flags, True
    return path, flags, False


def reads(form: Form) -> bool:
    """Only if every word is accounted for."""
    cli, texts = CLIS.get(form.program), [word.text for word in form.words[1:]]
    if not (cli and cli.phrases("reads")) or not all(map(_is_plain, form.words)):
        return False
    if form.program == "az" and regex(r"[ =]@").search(form.text):
        return False  # a file's text takes its place
    if texts in (["--version"], ["--help"], ["-h"], ["-V"], ["-version"]):
        return True
    options = [text for text in texts if text[:1] == "-" and text != "--help"]
    if not all(_is_harmless(cli, option) for option in options):
        return False
    while texts and texts[0].partition("=")[0] in cli.words("valued"):
        if texts[0].partition("=")[0] in ("-H", "--host", "-c", "--context") and "-H" in cli.words(
            "valued"
        ):
            return False
        texts = texts[1 if "=" in texts[0] else 2 :]
    if form.program == "gcloud" and texts[:1] in (["alpha"], ["beta"]):
        texts = texts[1:]
    path = texts[: next((at for at, text in enumerate(texts) if text[:1] == "-"), len(texts))]
    operands = _operands(cli, texts)
    if cli.hidden and any(regex(cli.hidden).search(" ".join(one)) for one in (texts, operands)):
        return False
    if form.program == "aws" and path[:1] != ["s3"] and _has_outfile(texts):
        return False
    if regex(r"(?:-R|--repo)[ =]?[^/\s]+/[^/\s]+/").search(form.text):
        return False  # HOST/OWNER/REPO
    if form.program == "aws" and len(path) > 1:
        from hookc_runtime.shell.services.aws_reads import AWS_READS

        if path[1] in AWS_READS.get(path[0], "").split():
            return True
    return any(_leads(phrase, path, operands) for phrase in cli.phrases("reads"))


def _operands(cli: Cli, texts: list[str]) -> list[str]:
    """All that may be one: a word after an option counts, unless that is known to take a value."""
    valued = cli.words("valued")
    return [
        text for last, text in zip(["", *texts], texts) if text[:1] != "-" and last not in valued
    ]


def _is_plain(word: Word) -> bool:
    return word.known and not word.pattern and not regex(_OTHER_ENDPOINT).search(word.text)


def _is_harmless(cli: Cli, option: str) -> bool:
    name = option.partition("=")[0]
    if cli.words("options")[0] != "!":
        return name in cli.words("options") or bool(
            regex(r"-o(?:yaml|json|wide|name)$").match(name)
        )
    # These take any start of an option's name for the option.
    is_bundle = name[:2] != "--" and len(name) > 2
    is_whole = name in ("--output", "--server")  # options of their own
    return is_whole or (
        not is_bundle and not any(full.startswith(name) for full in cli.words("options")[1:])
    )


def _has_outfile(texts: list[str]) -> bool:
    pairs = zip(texts[1:], texts[2:])
    bare = [b for a, b in pairs if b[:1] != "-" and (a[:1] != "-" or a[:5] == "--no-" or "=" in a)]
    return bare not in ([], ["help"])


def _leads(phrase: list[list[str]], path: list[str], operands: list[str]) -> bool:
    if phrase[-1] == ["$"]:
        phrase = phrase[:-1]
        if len(operands) != len(phrase):
            return False
    return len(path) >= len(phrase) and all(map(_fits, phrase, path))
