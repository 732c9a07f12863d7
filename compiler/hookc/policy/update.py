"""`hookc update`: fetches packs to a staging place, and moves them in once they compile."""

import json
import shutil
from collections.abc import Iterator
from pathlib import Path

from hookc.build.lowering.compile import Compiled, Stacks
from hookc.build.targets import Target
from hookc.failure import Failure
from hookc.language.diagnostics import Problems, nearest
from hookc.language.model import Json
from hookc.language.shelf import COPIES, FORMAT, LOCK, Shelf, hash_of
from hookc.policy.fetch import fetch
from hookc.writing import DRAFT, write_file

_GIT_FILES = {
    ".gitattributes": "* -text linguist-vendored\n",
    ".gitignore": "!*\n__pycache__/\n.DS_Store\n",
}


def stage(target: Target, name: str | None, staging: Path) -> Json:
    """Fills the staging place as the project is to be. Returns the packs of its lock."""
    shelf = Shelf(target.root, is_lenient=True)
    Stacks(shelf).of(target, problems := Problems())
    unread = [p for p in problems.sorted() if p.is_error and p.at.source.path == target.source]
    if not shelf.uses and unread:
        raise Failure(unread[0].headline)
    if name and name not in shelf.uses:
        raise Failure(f"`use` has no pack `{name}` from git{nearest(name, shelf.uses)}")
    packs = {key: entry for key, entry in shelf.locked().items() if key in shelf.uses}
    for use in shelf.uses.values():
        folder, present = staging / COPIES / use.name, target.root / COPIES / use.name
        if name in (None, use.name) or use.name not in packs:
            commit = fetch(use, use.at.source.path.parent, folder)
            packs[use.name] = {
                "git": use.url,
                "ref": use.ref,
                "commit": commit,
                "hash": hash_of(folder),
            }
        elif present.is_dir():
            shutil.copytree(present, folder, symlinks=True)
    text = json.dumps({"format": FORMAT, "packs": dict(sorted(packs.items()))}, indent=2)
    (staging / LOCK).write_text(text + "\n", "utf-8", newline="\n")
    return packs


def move_in(target: Target, staging: Path, packs: Json) -> None:
    copies = target.root / COPIES
    if copies.is_symlink():
        raise Failure(f"{COPIES} is a link. Remove it")
    for name in packs:
        new, draft = staging / COPIES / name, copies / (name + DRAFT)
        if hash_of(copies / name) != hash_of(new):
            shutil.rmtree(draft, ignore_errors=True)
            shutil.copytree(new, draft)
            shutil.rmtree(copies / name, ignore_errors=True)
            draft.rename(copies / name)
    for name in set(Shelf(target.root, is_lenient=True).locked()) - set(packs):
        if name in [path.name for path in copies.glob("*")]:
            shutil.rmtree(copies / name)
    for name, text in _GIT_FILES.items() if packs else ():
        write_file(copies / name, text.encode())
    if packs or (target.root / LOCK).exists():
        write_file(target.root / LOCK, (staging / LOCK).read_bytes())


def what_runs(compiled: Compiled) -> Iterator[tuple[str, str]]:
    """Each command, script and endpoint of the rules from git, after its rule's name."""
    for rule in compiled.rules:
        sources = [node.at.source for node in rule.definition.keys.values()]
        if not any(source.pack and source.pack.root for source in sources):
            continue
        action, tested = rule.action, (*rule.match, *rule.unless)
        given = getattr(action, "command", None) or []
        commands = [*(given if isinstance(given, list) else [given])]
        commands += [one.keys["succeeds"]["command"] for one in tested if "succeeds" in one.keys]
        yield from ((rule.name, command["text"]) for command in commands)
        if rule.action_name == "script":
            yield rule.name, f"the script {action.path}"
        elif rule.action_name == "native":
            yield rule.name, json.dumps(action.handler, ensure_ascii=False)
        for key in ("base_url", "server", "url_env"):
            if getattr(action, key, None):
                yield rule.name, f"sends to {getattr(action, key)}"
