"""Follows a line's commands on the names in git's index, up to a commit. Nothing is written."""

from __future__ import annotations

from hookc_runtime.base import paths, system
from hookc_runtime.base.regex import regex
from hookc_runtime.repo.git import GitError, git
from hookc_runtime.shell.programs.arguments import arguments_of
from hookc_runtime.shell.programs.switches import worked_in

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.matching.facts import Facts
    from hookc_runtime.shell.line import Command
    from hookc_runtime.shell.programs.arguments import Arguments

    # By name, what stands for its content. A name that is left out is not there.
    Tree = dict[str, str]

_LITERAL = ":(top,literal)"
_CHOOSES_LATER = ("-p", "--patch", "--interactive", "-e", "--pathspec-from-file")


def held_by(commit: Command, facts: Facts) -> tuple[list[str], list[str]]:
    """The paths that it would change, and those that it may."""
    checkout = facts.project.checkout_of(worked_in(commit))
    if checkout is None or arguments_of(commit.forms[-1]).has("--dry-run"):
        return [], []
    trees = _trees_before(commit, facts, checkout.top)
    made = trees.committed_by(commit)
    is_amended = arguments_of(commit.forms[-1]).has("--amend")
    sure = _differing(trees.parent() if is_amended else trees.head, made)
    unsure = _differing(trees.head, trees.files) - trees.ignored if trees.is_unsure else set()
    return [f"{trees.top}/{name}" for name in sure], [f"{trees.top}/{name}" for name in unsure]


def contents_of(commit: Command, facts: Facts) -> tuple[str, dict[str, tuple[str, str]]]:
    """The repository, and each file that it may add or change, with its old blob and its new one.

    The old one is "" for a new file. The new one is "" where the working tree has the content.
    """
    checkout = facts.project.checkout_of(worked_in(commit))
    if checkout is None or arguments_of(commit.forms[-1]).has("--dry-run"):
        return "", {}
    trees = _trees_before(commit, facts, checkout.top)
    made = trees.committed_by(commit)
    if trees.is_unsure:
        made.update(dict.fromkeys(_differing(trees.head, trees.files) - trees.ignored, "edited"))
    names = _differing(trees.head, made) & {*made}
    return trees.top, {name: (_blob(trees.head.get(name, "")), _blob(made[name])) for name in names}


def changes_named_by(command: Command, facts: Facts, top: str) -> dict[str, str]:
    """The uncommitted files that its pathspecs name, or all. Each is "tracked" or "untracked"."""
    trees = _trees_before(command, facts, top)
    named = trees.named_by(command)
    changed = _differing(trees.head, trees.files) | _differing(trees.head, trees.index)
    kinds = {n: "tracked" if n in trees.index or n in trees.head else "untracked" for n in changed}
    return {name: kind for name, kind in kinds.items() if name in named or trees.is_unsure}


def pathspec_for(name: str, is_at_the_top: bool) -> str:
    is_plain = is_at_the_top and not regex(r"[*?[\\]|^:").search(name)
    return name if is_plain else _LITERAL + name


def _blob(content: str) -> str:
    return content.partition(" ")[2] if content[:1].isdigit() else ""


def unlike_the_files(commit: Command, facts: Facts, top: str) -> set[str]:
    """The names that it would change to another version than the working tree has."""
    trees = _trees_before(commit, facts, top)
    made = trees.committed_by(commit)
    return _differing(trees.head, made) & _differing(made, trees.files)


def _trees_before(commit: Command, facts: Facts, top: str) -> _Trees:
    if commit.way:
        commands = facts.commands() + facts.inside()[0]
    else:
        commands = facts.line.commands if facts.line else []
    trees = _Trees(top)
    if commit in commands:
        for command in commands[: commands.index(commit)]:
            trees.follow(command, facts)
    return trees


def _differing(one: Tree, other: Tree) -> set[str]:
    return {name for name, _ in one.items() ^ other.items()}


class _Trees:
    def __init__(self, top: str) -> None:
        self.top, self.is_unsure = top, False
        self.head = self._tree("HEAD")
        self._parent: Tree | None = None  # once the line has made a commit
        rows = [row.split("\t", 1) for row in self._listed("ls-files", "-s")]
        self.index = {name: " ".join(about.split()[:2]) for about, name in rows}
        self._intended: set[str] = set()  # by `git add -N`
        self.files, self.ignored = dict(self.index), set[str]()
        edited = self._listed("diff", "--name-only", "--no-renames", "--ignore-submodules=dirty")
        differ = (
            self._listed("diff", "--name-only", "--no-renames", "HEAD") if self.head else edited
        )
        for name in [*edited, *self._listed("ls-files", "--others", "--exclude-standard")]:
            is_put_back = name in self.head and (name not in differ or self._is_as_in_head(name))
            self.files[name] = self.head[name] if is_put_back else "edited"
            if not system.lexists(f"{top}/{name}"):
                del self.files[name]

    def _is_as_in_head(self, name: str) -> bool:
        """`git diff` does not look at a file that has left the index."""
        if name in self.index or not system.is_file(f"{self.top}/{name}"):
            return False
        return self.head[name].endswith(git(self.top, "hash-object", "--", name).strip())

    def _listed(self, verb: str, *arguments: str) -> dict[str, None]:
        return dict.fromkeys(filter(None, git(self.top, verb, "-z", *arguments).split("\0")))

    def _tree(self, revision: str) -> Tree:
        try:
            rows = [row.split("\t", 1) for row in self._listed("ls-tree", "-r", revision)]
        except GitError:  # there is no such commit yet
            return {}
        return {name: " ".join(about.split()[::2]) for about, name in rows}

    def parent(self) -> Tree:
        return self._tree("HEAD^") if self._parent is None else self._parent

    def follow(self, command: Command, facts: Facts) -> None:
        arguments = arguments_of(command.forms[-1])
        verb = arguments.key.removeprefix("git ") if arguments.key[:4] == "git " else ""
        checkout = facts.project.checkout_of(worked_in(command))
        if verb and (checkout is None or checkout.top != self.top or arguments.has("--dry-run")):
            return
        if verb in ("add", "stage"):
            self._add(command, arguments)
        elif verb == "commit":
            made = self.committed_by(command)
            self._parent = self.parent() if arguments.has("--amend") else self.head
            _copy(made, self.index, _differing(self.head, made))
            self.head = made
        elif verb == "reset" or (verb == "restore" and arguments.has("-S", "--staged")):
            self.is_unsure |= arguments.has("--soft")
            if not arguments.has("--soft"):
                _copy(self.head, self.index, self._named(command, whole_if_none=True))
        elif verb == "rm" and not arguments.has("-n"):
            named = self._named(command) & set(self.index)
            for tree in [self.index] if arguments.has("--cached") else [self.index, self.files]:
                _copy({}, tree, named)
        elif verb == "mv":
            self._move(command, arguments)
        elif verb == "update-index":
            self.is_unsure |= arguments.has("--stdin", "--index-info", "--cacheinfo", "--again")
            names = {self._name(command, word.text) for word in arguments.own_operands}
            _copy({} if arguments.has("--force-remove") else self.files, self.index, names)
        else:
            written = self._write(command, facts)
            if _stages_what_it_writes(verb, arguments):
                _copy(self.files, self.index, written)
            self.is_unsure |= verb in ("cherry-pick", "merge", "read-tree", "revert")

    def _add(self, command: Command, arguments: Arguments) -> None:
        if arguments.has(*_CHOOSES_LATER, "-i"):
            self.is_unsure = True
        elif arguments.has("-N", "--intent-to-add"):
            self._intended |= self._named(command, arguments.has("-A", "--all")) - self.ignored
        elif not arguments.has("-n"):
            is_update, is_forced = arguments.has("-u", "--update"), arguments.has("-f", "--force")
            named = self._named(command, is_update or arguments.has("-A", "--all"), is_forced)
            left_out = set() if is_forced else self.ignored - set(self.index)
            updated = named & {*self.index, *self._intended}
            _copy(self.files, self.index, updated if is_update else named - left_out)

    def committed_by(self, commit: Command) -> Tree:
        arguments = arguments_of(commit.forms[-1])
        self.is_unsure |= arguments.has(*_CHOOSES_LATER)
        is_only = arguments.own_operands or arguments.has("-o", "--only")
        made = dict(self.head if is_only and not arguments.has("-i", "--include") else self.index)
        named = self._named(commit, arguments.has("-a", "--all"))
        tracked = (
            {*self.index, *self.head} if is_only and not arguments.has("-i") else {*self.index}
        )
        _copy(self.files, made, named & (tracked | self._intended))
        return made

    def _move(self, command: Command, arguments: Arguments) -> None:
        *sources, target = [self._name(command, word.text) for word in arguments.own_operands] or [
            ""
        ]
        is_folder = system.is_folder(f"{self.top}/{target}")
        for source in sources:
            new = f"{target}/{paths.name(source)}".lstrip("/") if is_folder else target
            for tree in (self.index, self.files):
                for name in [one for one in tree if _is_under(one, source)]:
                    tree[new + name[len(source) :]] = tree.pop(name)

    def _write(self, command: Command, facts: Facts) -> set[str]:
        """Returns the names that it changes."""
        before = dict(self.files) if command.forms[-1].program == "git" else self.files
        for file in facts.files_of(command):
            name = paths.within(file.path, self.top)
            if name and "deletes" in file.uses:
                beneath = self.files if "tree" in file.uses else [name]
                _copy({}, self.files, {one for one in beneath if _is_under(one, name)})
            elif name and "writes" in file.uses and command.forms[-1].program != "mkdir":
                if not system.is_folder(file.path):
                    if name not in self.files and self._is_ignored(name):
                        self.ignored.add(name)
                    self.files[name] = f"written at {command.span}"
        return set() if before is self.files else _differing(before, self.files)

    def _is_ignored(self, name: str) -> bool:
        try:
            return bool(git(self.top, "check-ignore", "--", name))
        except GitError:
            return False

    def _name(self, command: Command, given: str) -> str:
        return paths.within(paths.absolute(worked_in(command), given), self.top) or ""

    def named_by(self, command: Command) -> set[str]:
        self.is_unsure |= arguments_of(command.forms[-1]).has("--pathspec-from-file")
        return self._named(command, whole_if_none=True)

    def _named(
        self, command: Command, whole_if_none: bool = False, forced: bool = False
    ) -> set[str]:
        """By its pathspecs."""
        arguments = arguments_of(command.forms[-1])
        words = [word for word in arguments.own_operands if word.text != "HEAD"]
        if arguments.key == "git stash":  # whose first word is its verb
            words = words[1:] if words and words[0].text == "push" else words
            words = [] if words and words[0].text == "save" else words
        is_fed = any(form.program == "xargs" for form in command.forms)
        self.is_unsure |= is_fed or not all(word.known for word in words)
        known = {*self.head, *self.index, *self.files}
        if not words:
            return known if whole_if_none and not is_fed else set()
        specs = []
        for word in filter(lambda word: word.known, words):
            found = paths.expand_wildcards(command.cwd, word.pattern) if word.pattern else []
            specs += found or [word.text]
        if forced and specs and system.is_folder(worked_in(command)):
            listed = git(worked_in(command), "ls-files", "-zo", "--full-name", "--", *specs)
            self.files.update(
                {one: "edited" for one in listed.split("\0") if one and one not in known}
            )
            known |= set(self.files)
        picked: dict[bool, set[str]] = {}
        for spec in specs:
            magic = next((one for one in (":!", ":^", ":(exclude)") if spec.startswith(one)), "")
            rest = spec[len(magic) :]
            top = next((one for one in (":/", ":(top)", _LITERAL) if rest.startswith(one)), "")
            name = rest[len(top) :] if top else self._name(command, rest)
            self.is_unsure |= rest[:2] == ":(" and not top
            glob = name.replace("?", "*") if top != _LITERAL else ""
            pieces = regex(r"\*|\[[^]]+\]").split(glob)
            names = {n for n in known if _is_under(n, name) or paths.stars_match(pieces, n)}
            picked.setdefault(bool(magic), set()).update(names)
        return picked.get(False, known if specs else set()) - picked.get(True, set())


def _stages_what_it_writes(verb: str, arguments: Arguments) -> bool:
    if verb == "checkout":  # from a commit
        return arguments.dashes_at > arguments.subcommands or len(arguments.own_operands) > 1
    return verb == "apply" and arguments.has("--index", "--cached", "-3", "--3way")


def _is_under(name: str, folder: str) -> bool:
    return not folder or name == folder or name.startswith(folder + "/")


def _copy(source: Tree, target: Tree, names: set[str]) -> None:
    for name in names:
        if name in source:
            target[name] = source[name]
        else:
            target.pop(name, None)
