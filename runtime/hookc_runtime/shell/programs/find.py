"""`find`, whose expression is a language of its own."""

from __future__ import annotations

from hookc_runtime.base import paths
from hookc_runtime.shell.line import StandIn, Word
from hookc_runtime.shell.programs.wrappers import with_files

_LEADING = ("-H", "-L", "-P", "-E", "-x", "-X", "-d", "-s", "-f", "-D", "--")
_RUNS = ("-exec", "-execdir", "-ok", "-okdir")
_WRITES = ("-fprint", "-fprint0", "-fprintf", "-fls")
_NAMES = ("-name", "-iname", "-path", "-ipath", "-wholename")
_NARROWS = (
    "-regex -iregex -mtime -mmin -atime -amin -ctime -cmin -newer -newermt -size -empty -user "
    "-group -perm -inum -links -lname -samefile -xtype"
).split()
# The rest of what GNU's and BSD's find agree on, by whether it takes a value.
_VALUED = "-type -maxdepth -mindepth -printf -uid -gid -anewer -cnewer -regextype".split()
_PLAIN = (
    "( ) ! , -a -and -o -or -not -print -print0 -ls -prune -quit -true -false -depth -xdev -mount "
    "-empty -readable -writable -executable -nouser -nogroup -daystart"
).split()


class Find:
    def __init__(self, words: list[Word]) -> None:
        self._words = tuple(words)
        self.roots: list[Word] = []
        self.writes: list[Word] = []
        self.deletes = False
        self.unknown_option = ""
        names: list[str] = []
        runs: list[list[Word]] = []
        texts = [word.text for word in words] + [""]
        at = 1
        while texts[at] in _LEADING or texts[at][:2] == "-O":
            self._note_unknown(texts[at] if texts[at] not in ("-H", "-P", "-E", "-x", "--") else "")
            at = min(at + 1 + (texts[at] == "-D"), len(words))
        while at < len(words) and texts[at][:1] != "-" and texts[at] not in ("(", "!"):
            self.roots.append(words[at])
            at += 1
        self.roots = self.roots or [Word(".")]
        self.expression = words[at:]
        narrowed = False
        while at < len(words):
            text, negated = texts[at], texts[at - 1] in ("!", "-not")
            if text in _RUNS:
                start = at = at + 1
                while (
                    at < len(words) and texts[at] != ";" and texts[at - 1 : at + 1] != ["{}", "+"]
                ):
                    at += 1
                runs.append(words[start:at])
            elif text in _NAMES:
                at += 1
                if not negated and texts[at + 1 : at + 3] != ["-prune", "-o"]:
                    names.append(paths.name(texts[at].removesuffix("/*")))
            elif text in _WRITES:
                at += 1
                self.writes += words[at : at + 1]
            elif text == "-delete":
                self.deletes = True
            elif text in _NARROWS or text in _VALUED:
                narrowed |= text in _NARROWS or (text == "-type" and texts[at + 1] == "l")
                at += text not in _PLAIN
            elif text not in _PLAIN:
                self._note_unknown(text)
            at += 1
        self.found = self._found(names or (["{}"] if narrowed else []))
        self.runs = [with_files(run, "{}", self.found) for run in runs if run]

    def _note_unknown(self, option: str) -> None:
        self.unknown_option = self.unknown_option or option

    def _found(self, names: list[str]) -> list[Word]:
        """Stand-ins for what it finds: each name directly under each root, or the whole root."""
        if len(names) * len(self.roots) > paths.MAX_WILDCARD_FILES:
            raise paths.TooLarge("find has too many folders and names")
        found: list[Word] = []
        for root in self.roots if names else []:
            for name in names:
                folder = root.pattern or paths.escape_wildcards(root.text)
                wild = root.pattern or paths.has_wildcard(name)
                word = StandIn(
                    f"{root.text}/{name}", root.known, f"{folder}/{name}" if wild else ""
                )
                word.find = self._words
                found.append(word)
        return found or self.roots
