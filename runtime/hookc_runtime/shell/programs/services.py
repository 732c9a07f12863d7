"""Whether a command destroys something of a service's, or only reads, by its row's `verbs`."""

from __future__ import annotations

from hookc_runtime.base import paths
from hookc_runtime.base.regex import regex
from hookc_runtime.shell.line import Form, Word
from hookc_runtime.shell.programs.arguments import Arguments, arguments_of
from hookc_runtime.shell.programs.catalogue import has_effect, is_built_in, row_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.shell.programs.catalogue import Verbs

    Phrase = list[list[str]]

DESTROYING_TOOL = "mcp-destroys"  # the program in the line that stands for such an MCP call
# The usual verbs. One is split at - _ and :, so `batch-delete-image` needs no entry of its own.
_DESTROYING = (
    "delete del deletefile deletion destroy remove rm rmdir rmdirs rb purge prune drop erase wipe "
    "terminate teardown truncate flush clear clean cleanup reset forget revoke deregister "
    "unregister unsubscribe undeploy unpublish uninstall untag unset kill yank invalidation "
    "invalidate"
).split()
_READING = (
    "describe exists get head help history info list logs ls search show status version view"
).split()
# Once one of these is met, the words after it are names and not verbs.
_OTHER = (
    "add apply browse cat check comment cp create diff download edit exec find init inspect "
    "install login new pub put query read restore scan send sub tail test trigger upload validate "
    "write"
).split()
_DRY_RUNS = "--help -help --dry-run --dryrun --what-if --generate-cli-skeleton".split()

_DELETE = (
    r"(?i) (?:-[a-z]*X|(?-i:--request|--method)|-m|-Method)[ =]?delete\b"
    r"|^(?:https?|xh)(?: -\S+(?: [^-\s]\S*)?)*? delete "
)
_SENDS = (
    r" (?:-[a-zA-Z]*X|--request|--method)[ =]?[Pp]| -d| --(?:data|json)"
    r"|^(?:wget.* --post|(?:https?|xh) (?:-\S+ )*P(?:OST|UT) )"
)
_DELETING_PATH = (
    r"(?i)\S/(?:_?delete(?:[-_]\w+)*|doDelete|doWipeOutWorkspace|purge\w*|_close)(?:[/? ]|$)"
)
# The usual ports of databases, search engines and clusters may be tunnels, and hold data anyway.
_LOCAL = (
    r"(?:https?://)?(?:localhost|127\.0\.0\.1|0\.0\.0\.0|\[::1\]|(?=:\d))"
    r"(?!:(?:237[56]|2379|5984|6333|6443|7700|8001|8086|8123|8200|8500|8983|920\d|15672)\b)"
    r"(?::(?:\d+|\$\w+))?(?:[/?]|$)"
)
_NO_ADDRESS = r"(?i)(?:delete|post|put)$|[\w-]+(?::?=|:[^/\d])"
_OTHER_ENDPOINT = (
    r"(?:^|=)(?:fileb?://"
    r"|(?!gs://|s3://|https://(?:github\.com|gitlab\.com|sqs\.[\w.-]*amazonaws\.com)/)[\w+]+://)"
)


def _fits(spellings: list[str], word: str) -> bool:
    return any(paths.stars_match(spelling.split("*"), word) for spelling in spellings)


def has_all(phrase: Phrase, words: list[str]) -> bool:
    return all(any(_fits(spellings, word) for word in words) for spellings in phrase)


def destroys(form: Form) -> bool:
    program, words = form.program, form.words[1:]
    if program == DESTROYING_TOOL:
        return True
    if program == "java" and len(words) > 1 and words[1].text.endswith("jenkins-cli.jar"):
        program, words = "jenkins-cli", words[2:]
    elif is_built_in(program.removesuffix(".sh")):
        program = program.removesuffix(".sh")
    verbs, sends_http = row_of(program).verbs, has_effect(program, "sends-http")
    texts = [word.text for word in words]
    texts = texts[: texts.index("--")] if "--" in texts else texts
    if not (verbs or sends_http) or _does_nothing(program, texts):
        return False
    if not verbs or (sends_http and texts[:1] in (["api"], ["rest"])):
        sends = regex(_SENDS).search(form.text) and regex(_DELETING_PATH).search(form.text)
        return bool(sends or regex(_DELETE).search(form.text)) and not _stays_here(form)
    arguments = Arguments([Word(program), *words[: len(texts)]])
    flags = [*arguments.flags, *[text.partition("=")[0] for text in texts if text[:1] == "-"]]
    if "within" not in verbs:
        return any(_starts_with(phrase, arguments) for phrase in verbs.get("destroys", ()))
    path, has_destroying_verb = _up_to_the_verb(verbs, arguments)
    if any(has_all(phrase, [*path[:2], *flags]) for phrase in verbs.get("spares", ())):
        return False
    listed = verbs.get("destroys", ())
    return has_destroying_verb or any(has_all(phrase, [*path, *flags]) for phrase in listed)


def _stays_here(form: Form) -> bool:
    """Whether each address is that of a server of the developer's own."""
    arguments = arguments_of(form)
    addresses = [word for word in arguments.own_operands if not regex(_NO_ADDRESS).match(word.text)]
    addresses += [word for option, word in arguments.values if option == "--url"]
    is_rerouted = arguments.has("-x", "--proxy", "--resolve", "--connect-to", "--unix-socket", "-K")
    is_local = all(regex(_LOCAL).match(word.text) for word in addresses)
    return bool(addresses) and is_local and not is_rerouted


def _does_nothing(program: str, texts: list[str]) -> bool:
    for text in texts:
        name, _, value = text.partition("=")
        if name in _DRY_RUNS and value not in ("false", "none"):
            return True
    short = ["-n"] if program in ("rclone", "restic", "borg", "cargo") or "rsync" in texts else []
    asks_for_help = texts[-1:] == ["-h"] or (program == "aws" and texts[2:] == ["help"])
    return asks_for_help or any(text in short for text in texts)


def _starts_with(phrase: Phrase, arguments: Arguments) -> bool:
    """A word after an unknown option may be that option's value, and is passed over."""
    wanted = [spellings for spellings in phrase if spellings[0][0] != "-"]
    for at, word in enumerate(arguments.operands):
        if wanted and _fits(wanted[0], word.text):
            del wanted[0]
        elif at not in arguments.maybe_values:
            break
    options = [spellings for spellings in phrase if spellings[0][0] == "-"]
    return not wanted and all(arguments.has(*spellings) for spellings in options)


def _up_to_the_verb(verbs: Verbs, arguments: Arguments) -> tuple[list[str], bool]:
    """The operands up to its verb, and whether that is one of the usual verbs that destroy.

    A word after an unknown option may be that option's value, so it never ends the search.
    """
    has_usual_verbs = verbs.get("usual_verbs", False)
    path: list[str] = []
    places = 0
    for at, text in enumerate([word.text for word in arguments.operands]):
        if text[:1] == "+" or places >= verbs["within"]:
            continue
        is_sure = at not in arguments.maybe_values
        places += is_sure
        path.append(text)
        pieces = regex("[-_:]").split(text) if regex(r"[a-z][a-z0-9_:-]*$").match(text) else [""]
        is_noun = len(path) == 1 and text in ("logs", "version") and verbs["within"] > 1
        is_other = pieces[0] in (*_READING, *_OTHER) or (text == "run" and not has_usual_verbs)
        if is_other and is_sure and not is_noun and text != "create-invalidation":
            return path, False
        if has_usual_verbs and pieces[0] not in _READING:
            if any(piece in _DESTROYING for piece in pieces):
                return path, True
    return path, False


def reads(form: Form) -> bool:
    """Only if every word is accounted for."""
    like = row_of(form.program).like
    program = like[0] if len(like) == 1 and is_built_in(form.program) else form.program
    verbs, texts = row_of(program).verbs, [word.text for word in form.words[1:]]
    if not (verbs and "reads" in verbs) or not all(map(_is_plain, form.words)):
        return False
    if texts in (["--version"], ["--help"], ["-h"], ["-V"], ["-version"]):
        return "within" in verbs
    options = [text for text in texts if text[:1] == "-" and text != "--help"]
    if not all(_is_harmless(verbs, option) for option in options) or _reaches_further(
        program, texts
    ):
        return False
    if program == "gcloud" and texts[:1] in (["alpha"], ["beta"]):
        texts = texts[1:]
    arguments = Arguments([Word(program), *map(Word, texts)])
    operands = [word.text for word in arguments.operands]
    path = operands[: min(arguments.maybe_values, default=len(operands))]
    from_the_verb = texts[texts.index(operands[0]) :] if operands else texts
    if "shows_secrets" in verbs:
        spellings = (" ".join(one) for one in (texts, from_the_verb, operands))
        if any(map(regex(verbs["shows_secrets"]).search, spellings)):
            return False
    if program == "aws" and path[:1] != ["s3"] and _has_outfile(from_the_verb):
        return False
    if program == "aws" and len(path) > 1:
        from hookc_runtime.shell.programs.aws_reads import AWS_READS

        if path[1] in AWS_READS.get(path[0], "").split():
            return True
    return any(_leads(phrase, path, operands) for phrase in verbs["reads"])


def _is_plain(word: Word) -> bool:
    return word.known and not word.pattern and not regex(_OTHER_ENDPOINT).search(word.text)


def _reaches_further(program: str, texts: list[str]) -> bool:
    """az puts a file's text in place of @FILE, and a repository may be HOST/OWNER/REPO."""
    line = " " + " ".join(texts)
    is_from_a_file = program == "az" and regex(r"[ =]@").search(line)
    return bool(is_from_a_file or regex(r"(?:-R|--repo)[ =]?[^/\s]+/[^/\s]+/").search(line))


def _is_harmless(verbs: Verbs, option: str) -> bool:
    name = option.partition("=")[0]
    if "harmful_options" not in verbs:
        is_format = "within" in verbs and regex(r"-o(?:yaml|json|wide|name)$").match(name)
        return name in verbs.get("harmless_options", ()) or bool(is_format)
    if name in ("--output", "--server"):  # options of their own, though harmful ones start so
        return True
    # These programs take any start of an option's name for the option.
    is_bundle = name[:2] != "--" and len(name) > 2
    return not is_bundle and not any(full.startswith(name) for full in verbs["harmful_options"])


def _has_outfile(texts: list[str]) -> bool:
    pairs = zip(texts[1:], texts[2:])
    bare = [b for a, b in pairs if b[:1] != "-" and (a[:1] != "-" or a[:5] == "--no-" or "=" in a)]
    return bare not in ([], ["help"])


def _leads(phrase: Phrase, path: list[str], operands: list[str]) -> bool:
    if phrase[-1] == ["$"]:
        phrase = phrase[:-1]
        if len(operands) != len(phrase):
            return False
    return len(path) >= len(phrase) and all(map(_fits, phrase, path))
