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
    path = texts[: next((at for at, text in enumerate(texts) if text[:1] == "-"), len(texts))]
    if cli.hidden and regex(cli.hidden).search(" ".join(path if form.program == "az" else texts)):
        return False
    if form.program == "aws" and path[:1] != ["s3"] and _has_outfile(texts):
        return False
    if regex(r"(?:-R|--repo)[ =]?[^/\s]+/[^/\s]+/").search(form.text):
        return False  # HOST/OWNER/REPO
    return any(_leads(phrase, path, form.program) for phrase in cli.phrases("reads"))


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


def _leads(phrase: list[list[str]], path: list[str], program: str) -> bool:
    if phrase != [["..."]]:
        return len(path) >= len(phrase) and all(map(_fits, phrase, path))
    # Groups are nouns. So the first word that is any kind of verb must be a reading one, and the last.
    for at, word in enumerate(path):
        start = word.partition("-")[0]
        if start in ("describe", "exists", "get", "list", "show") or (
            start in READING and len(path) == 1
        ):
            return (
                at >= len(path) - 2
                if program == "gcloud" or start == "show"
                else at == len(path) - 1
            )
        if word == "help":
            return at == 0
        is_verb = start in (*DESTROYING, *_CHANGING) or (
            word in ("deploy", "run") and path[:at] not in ([], ["alpha"], ["beta"])
        )
        if (is_verb and (at or word != "snapshot")) or not regex(r"[a-z][a-z0-9-]*$").match(word):
            return False
    return False


_CHANGING = (
    "abandon access activate add apply approve attach call cancel clone connect copy cp create "
    "deallocate decrypt detach disable download enable encrypt execute export failover import init "
    "insert install invoke login move mv patch promote publish pull push put reboot recreate "
    "replace resize restart restore resume revert rollback rsync scp set sign simulate snapshot "
    "ssh start stop submit suspend test trigger tunnel undelete update upgrade upload write"
).split()
