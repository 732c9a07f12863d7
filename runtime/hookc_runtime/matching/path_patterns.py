"""Lists of path patterns against the files of a call."""

from __future__ import annotations

from hookc_runtime.base import paths, system
from hookc_runtime.base.globs import parsed
from hookc_runtime.base.paths import FOLDS_CASE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.repo.project import Project
    from hookc_runtime.shell.line import File


def _is_plain_file(file: File) -> bool:
    if "tree" in file.uses:
        return False
    if system.exists(file.path):
        return not system.is_folder(file.path)
    return "wipes" not in file.uses and not file.uses <= {"touches"}


_needles: dict[tuple[str, ...], list[str]] = {}


def _needle(text: str) -> str:
    """Text that every matching path holds. Looking for it first spares most of the matching."""
    pieces = text.lstrip("!~").replace("/", "*").split("*")
    plain = "" if "?" in text or "[" in text or "\\" in text else max(pieces, key=len)
    return "" if plain == "." else plain.lower()


def _worth_trying(texts: list[str], path: str) -> list[str]:
    key, folded = tuple(texts), path.lower()
    if key not in _needles:
        _needles[key] = [*map(_needle, texts)]
    if not folded.isascii():
        return texts
    return [text for text, needle in zip(texts, _needles[key]) if needle in folded]


def may_match(texts: list[str], files: list[File]) -> list[File]:
    """A quick first sieve for many files."""
    everything = "\n".join([file.path for file in files])
    likely = [text for text in _worth_trying(texts, everything) if text[0] != "!"]
    return [file for file in files if _worth_trying(likely, file.path)] if likely else []


def path_matches(texts: list[str], file: File, project: Project, base: str, reach: bool) -> bool:
    """The last pattern that matches decides. With `reach`, a tree counts for what is beneath."""
    return bool(matching_path(texts, file, project, base, reach))


def matching_path(texts: list[str], file: File, project: Project, base: str, reach: bool) -> str:
    """The file's path, or one beneath it by which it matches, or "" if it does not."""
    if not (reach and "tree" in file.uses) and not _worth_trying(texts, file.path):
        return ""
    folders = {"root": "/", "home": project.home, "base": project.folder(base, file.path)}
    starts = {start: project.spellings(folder) for start, folder in folders.items()}
    if _verdict(texts, file.path, file, starts):
        return file.path
    if not reach or "tree" not in file.uses:
        return ""
    if system.exists(file.path) and not system.is_folder(file.path):
        return ""
    samples = []
    for index, pattern in enumerate(map(parsed, texts)):
        for start in [] if pattern.negated else starts[pattern.start]:
            names = _names(file.path, start)
            if names is not None:
                rest, under = pattern.beneath(names), file.path
            elif _names(start, file.path) is not None:
                rest, under = pattern.names, start
            else:
                continue
            if rest is not None:
                sample = paths.normal("/".join([under, *rest]))
                if _verdict(texts[index + 1 :], sample, file, starts) is not False:
                    if system.exists(sample):
                        return sample
                    samples.append(sample)
    return samples[0] if samples else ""


def _names(path: str, start: str) -> list[str] | None:
    if start == "/" and path.lstrip("/")[1:3] in (":", ":/"):
        path = path.lstrip("/")[2:] or "/"  # each drive is a root
    inside = paths.within(path.lower(), start.lower()) if FOLDS_CASE else paths.within(path, start)
    return None if inside is None else inside.split("/") if inside else []


def _verdict(texts: list[str], path: str, file: File, starts: dict[str, list[str]]) -> bool | None:
    for pattern in map(parsed, reversed(_worth_trying(texts, path))):
        for folder in starts[pattern.start]:
            names = _names(path, folder)
            if names is not None and pattern.matches(names, lambda: _is_plain_file(file)):
                return not pattern.negated
    return None
