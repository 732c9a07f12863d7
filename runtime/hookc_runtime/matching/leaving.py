"""The secrets in what a command commits, pushes or sends, and in the lines that a turn added."""

from __future__ import annotations

from hookc_runtime.base import paths, system
from hookc_runtime.base.limit import TimeLimit
from hookc_runtime.base.text import decoded
from hookc_runtime.repo.diffs import Found
from hookc_runtime.repo.git import GitError, git
from hookc_runtime.repo.objects import read_blobs
from hookc_runtime.secrets.shapes import JWT
from hookc_runtime.shell.programs.arguments import arguments_of
from hookc_runtime.shell.programs.catalogue import row_of
from hookc_runtime.shell.programs.switches import worked_in

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.matching.facts import Facts
    from hookc_runtime.shell.line import Command
    from hookc_runtime.shell.programs.arguments import Arguments

MAX_SEARCHED = 64 * 2**20  # of one file, and of all that one push adds
_COMMIT = "\x01"  # starts a commit's line in git's log
# The files after these hold the login for a transfer, and are not what it sends.
_FOR_THE_LOGIN = ("-K", "--config", "-b", "--cookie", "--netrc-file")


def new_secrets(path: str, before: str, after: str, facts: Facts) -> list[Found]:
    """The lines with a secret that the file did not have. Each has the secret's mask for a text."""
    with TimeLimit(0):
        found = [one for one in facts.secrets.find_in_file(path, after) if one.name != JWT]
    lines, number, at = [], 1, 0
    for one in found:
        number, at = number + after.count("\n", at, one.start), one.start
        if after[one.start : one.end] not in before:
            lines.append(Found(path, number, one.mask))
    return lines


def leaving_by(command: Command, facts: Facts) -> list[Found]:
    arguments = arguments_of(command.forms[-1])
    if arguments.key == "git commit":
        return _committed(command, facts)
    if arguments.key == "git push":
        return [] if arguments.has("-n", "--dry-run", "-d", "--delete") else _pushed(command, facts)
    if not _sends(command, arguments):
        return []
    places = _files_sent(command, arguments, facts)
    return [one for path in places for one in new_secrets(path, "", _text_at(path), facts)]


def _text_at(path: str) -> str:
    if not system.is_file(path) or system.link_target(path):
        return ""
    with open(path, "rb") as file:
        return decoded(file.read(MAX_SEARCHED))


def _committed(commit: Command, facts: Facts) -> list[Found]:
    from hookc_runtime.matching.staging import contents_of

    top, contents = contents_of(commit, facts)
    blobs = read_blobs(top, [*{b for pair in contents.values() for b in pair if b}], MAX_SEARCHED)
    found = []
    for name, (old, new) in contents.items():
        before, path = decoded(blobs.get(old) or b""), f"{top}/{name}"
        after = decoded(blobs.get(new) or b"") if new else _text_at(path)
        found += new_secrets(path, before, after, facts)
    return found + new_secrets("the message", "", commit.message or "", facts)


def _pushed(push: Command, facts: Facts) -> list[Found]:
    """Commit by commit, since a key that a later one removes is pushed all the same."""
    checkout, arguments = facts.project.checkout_of(worked_in(push)), arguments_of(push.forms[-1])
    if checkout is None:
        return []
    named = [word for word in arguments.own_operands[1:] if word.text[:1] != ":"]
    tips = [word.text.lstrip("+").partition(":")[0] if word.known else "HEAD" for word in named]
    tips = [tip for tip in tips if tip[:1] != "-"] or ["HEAD"]
    tips += ["--branches"] * arguments.has("--all", "--branches", "--mirror")
    tips += ["--tags"] * arguments.has("--tags", "--mirror")
    form = ("--cc", "-U0", "--no-ext-diff", "--no-textconv", "--no-color", "--dst-prefix=b/")
    options = (
        *form,
        "--ignore-missing",
        "--no-show-signature",
        f"--format={_COMMIT}%h%n%w(0,1,1)%B",
    )
    try:
        log = git(checkout.top, "log", *options, *tips, "--not", "--remotes", "--")
    except GitError as error:
        raise ValueError(f"what it pushes cannot be searched for secrets ({error})") from None
    if len(log) > MAX_SEARCHED:
        raise paths.TooLarge(f"it pushes over {MAX_SEARCHED >> 20} MB, too much to search")
    found = []
    for commit in ("\n" + log).split("\n" + _COMMIT)[1:]:
        message, *patches = commit.split("\ndiff --")
        own = new_secrets("the message", "", message, facts)
        own += [one for patch in patches for one in _in_patch(patch, checkout.top, facts)]
        found += [Found(one.path, one.number, f"{one.text} in {message.split()[0]}") for one in own]
    return found


def _in_patch(patch: str, top: str, facts: Facts) -> list[Found]:
    head, _, hunks = patch.partition("\n@@")
    path = f"{top}/" + head.rpartition("+++ ")[2].strip('"\t\n').removeprefix("b/")
    added: list[str] = []  # each at its line's number, less one
    removed = []
    for line in ("@@" + hunks).split("\n") if hunks else ():
        if line.startswith("@@"):
            start = int(line.partition("+")[2].partition(" ")[0].partition(",")[0])
            added += [""] * (start - 1 - len(added))
        elif line.startswith("+"):
            added.append(line[1:])
        else:
            removed.append(line[1:])
    return new_secrets(path, "\n".join(removed), "\n".join(added), facts)


def _sends(command: Command, arguments: Arguments) -> bool:
    effects = {*arguments.row.effects, *row_of(command.forms[-1].program).effects}
    if arguments.row.reader == "copy":  # which may also copy from one folder to another
        return "sends-files" in effects and any(":" in w.text for w in arguments.operands[-1:])
    return not effects.isdisjoint(("sends-http", "sends-files"))


def _files_sent(command: Command, arguments: Arguments, facts: Facts) -> list[str]:
    """Those that it reads, and those that reach it through a pipe or a substitution."""
    login = [paths.absolute(command.cwd, text) for text in arguments.texts_of(*_FOR_THE_LOGIN)]
    readers = [command]
    for reader in readers:  # which grows on the way
        readers += [one for one in reader.feeders if one not in readers]
    files = [file for one in readers for file in facts.files_of(one) if "reads" in file.uses]
    places = [*dict.fromkeys([file.path for file in files if file.path not in login])]
    for path in places:  # so does this
        if not system.link_target(path) and paths.name(path) != ".git":
            places += [f"{path}/{name}" for name in system.names_in(path)]
        if len(places) > paths.MAX_WILDCARD_FILES:
            raise paths.TooLarge("it sends too many files to search for secrets")
    return places
