"""The files that a cmdlet works on, and the items that it sends down the pipeline."""

from __future__ import annotations

from hookc_runtime.base import paths, system
from hookc_runtime.shell.line import Command, Word
from hookc_runtime.shell.programs.cmdlets import CMDLETS, Bound
from hookc_runtime.shell.programs.output import printed_by
from hookc_runtime.shell.walk.powershell.values import Session, some_of

TAKING_ITEMS = ("Remove-Item", "Get-Content", "Copy-Item", "Move-Item", "Clear-Content")
_NO_PATHS = (
    "Write-Output Write-Host Invoke-WebRequest Invoke-RestMethod New-Object Set-Alias"
).split()


def operands_of(
    session: Session, bound: Bound, feeders: list[Command], fed: list[Word]
) -> list[Word]:
    first, second = bound.at("1"), bound.at("2")
    if bound.name in _NO_PATHS:
        return first
    if bound.name == "Select-String":
        is_listing = any(one.forms[0].program in ("Get-ChildItem", "Get-Item") for one in feeders)
        if is_listing:
            session.doubt("it searches what another command lists")
        listed = [word for word in fed if is_listing or word.pattern]
        return [*first[:1], *map(session.path, second or listed)]
    if bound.name in TAKING_ITEMS and not first:
        session.doubt("its files come from another command")
        first = fed
    if bound.name == "New-Item" and "Name" in bound.values:
        first = session.joined(first or [Word(".")], bound.values["Name"], "/")
    operands = _narrowed(session, bound, [*map(session.path, first)])
    if bound.name == "Rename-Item" and operands:
        folder = paths.parent(paths.join(session.cwd, operands[0].text))
        second = session.joined([Word(folder)], second, "/")
    return [*operands, *map(session.path, second)]


def _narrowed(session: Session, bound: Bound, places: list[Word]) -> list[Word]:
    """A filter picks names inside the paths."""
    names = [word for key in ("Filter", "Include") for word in bound.values.get(key, [])]
    folders = [Word(word.text.removesuffix("*").removesuffix("/") or ".") for word in places]
    return [*map(session.path, session.joined(folders or [Word(".")], names, "/"))] or places


def output_of(
    session: Session, bound: Bound, command: Command, operands: list[Word], fed: list[Word]
) -> list[Word]:
    """Empty if it is not known."""
    name = bound.name
    if name == "Get-ChildItem":
        if "Filter" in bound.values or "Include" in bound.values:
            return operands
        return [item for place in operands or [Word(".")] for item in _children(session, place)]
    if name in ("Where-Object", "Select-Object"):
        return some_of(fed)
    if name == "Sort-Object":
        return fed
    if name in ("Get-Item", "Resolve-Path"):
        return operands
    if name == "Join-Path":
        found = bound.at("1") or fed
        for child in bound.at("2"):
            found = session.joined(found, [child], "/")
        return found
    if name == "Split-Path":
        part = paths.name if "Leaf" in bound.values else paths.parent
        return [] if bound.unknown else [Word(part(w.text), w.known) for w in operands]
    text = printed_by(command, "") if CMDLETS[name][1] in ("echo", "pwd") else None
    return [Word(text.removesuffix("\n"))] if text else []


def _children(session: Session, place: Word) -> list[Word]:
    """A file, or what a wildcard matches, is listed as itself."""
    if place.pattern:
        return [place]
    inside = session.path(Word(place.text + "/*", place.known))
    is_folder = system.is_folder(paths.absolute(session.cwd, place.text))
    return [inside] if is_folder else [place, inside]
