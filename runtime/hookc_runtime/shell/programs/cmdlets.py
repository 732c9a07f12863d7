"""Cmdlets, each as the POSIX command that does the same, so that one rule holds in both shells."""

from __future__ import annotations

from hookc_runtime.shell.line import Word

_FILTERS = "Filter= Include= Exclude="
# Cmdlet -> its aliases, the POSIX program, and its parameters. One with = takes a value, and after
# the = comes that program's option, or the value's place among its operands, from 1.
CMDLETS = {
    "Remove-Item": ("ri rm rmdir rd del erase", "rm", f"Path=1 Recurse:-r Force:-f {_FILTERS}"),
    "Get-Content": ("gc cat type", "cat", f"Path=1 TotalCount= Head= First= Tail= Last= Encoding= Raw Force {_FILTERS}"),
    "Set-Content": ("sc", "tee", "Path=1 Value=< Encoding= NoNewline Force"),
    "Add-Content": ("ac", "tee -a", "Path=1 Value=< Encoding= NoNewline Force"),
    "Clear-Content": ("clc", "truncate -s 0", "Path=1 Force"),
    "Out-File": ("", "tee", "FilePath=1 Path=1 InputObject=< Append:-a Encoding= NoNewline Force"),
    "Tee-Object": ("tee", "tee", "FilePath=1 Path=1 Append:-a Variable="),
    "Export-Csv": ("epcsv", "tee", "Path=1 Append:-a NoTypeInformation Encoding= Force"),
    "Import-Csv": ("ipcsv", "cat", "Path=1 Delimiter= Header= Encoding="),
    "Import-Clixml": ("", "cat", "Path=1"),
    "Format-Hex": ("fhx", "cat", "Path=1"),
    "Copy-Item": ("cpi cp copy", "cp", f"Path=1 Destination=2 Recurse:-r Force:-f {_FILTERS}"),
    "Move-Item": ("mi mv move", "mv", f"Path=1 Destination=2 Force:-f {_FILTERS}"),
    "Rename-Item": ("rni ren", "mv", "Path=1 NewName=2 Force:-f"),
    "New-Item": ("ni mkdir md", "touch", "Path=1 Name= ItemType= Type= Value= Force"),
    "Compress-Archive": ("", "cp -r", "Path=1 DestinationPath=2 Force Update"),
    "Get-ChildItem": ("gci ls dir", "ls", f"Path=1 {_FILTERS} Recurse:-R Depth= File Directory Force Name Hidden"),
    "Get-Item": ("gi", "ls -d", "Path=1 Force"),
    "Test-Path": ("", "ls -d", "Path=1 PathType="),
    "Resolve-Path": ("rvpa", "ls -d", "Path=1 Relative"),
    "Get-FileHash": ("", "sha256sum", "Path=1 Algorithm="),
    "Select-String": ("sls", "grep --", "Pattern=1 Path=2 SimpleMatch CaseSensitive List Quiet NotMatch AllMatches Context="),
    "Join-Path": ("", "", "Path=1 ChildPath=2 Resolve"),
    "Split-Path": ("", "", "Path=1 Parent Leaf"),
    "Set-Location": ("sl cd chdir", "cd", "Path=1"),
    "Push-Location": ("pushd", "cd", "Path=1"),
    "Pop-Location": ("popd", "", ""),
    "Get-Location": ("gl pwd", "pwd", ""),
    "Write-Output": ("echo write", "echo", "InputObject=1"),
    "Write-Host": ("", "echo", "Object=1 NoNewline ForegroundColor= BackgroundColor="),
    "Select-Object": ("select", "", "Property= First= Last= Skip= Unique ExpandProperty="),
    "Sort-Object": ("sort", "", "Property= Descending Unique"),
    "Measure-Object": ("measure", "", "Property= Line Word Character Sum"),
    "Format-Table": ("ft", "", "Property= AutoSize Wrap"),
    "Format-List": ("fl", "", "Property="),
    "Out-String": ("", "", "Width= Stream"),
    "ConvertFrom-Json": ("", "", ""),
    "Get-Date": ("", "", "Format="),
    "Where-Object": ("where ?", "", ""),
    "ForEach-Object": ("foreach %", "", ""),
    "Invoke-Expression": ("iex", "", "Command=1"),
    "Start-Process": ("saps start", "", "FilePath=1 ArgumentList=2 Args=2 Wait NoNewWindow PassThru Verb= WindowStyle= WorkingDirectory= RedirectStandardOutput= RedirectStandardError="),
    "Invoke-WebRequest": ("iwr", "curl", "Uri=1 Method=-X OutFile=-o InFile=-T Body= Headers= ContentType= UseBasicParsing"),
    "Invoke-RestMethod": ("irm", "curl", "Uri=1 Method=-X OutFile=-o InFile=-T Body= Headers= ContentType= UseBasicParsing"),
    "New-Object": ("", "", "TypeName=1 ArgumentList=2"),
    "Set-Alias": ("sal New-Alias nal", "", "Name=1 Value=2"),
    "Invoke-Sqlcmd": ("", "sqlcmd", "Query=-Q ServerInstance= Database="),
    "Remove-Partition": ("", "", ""),
    "Initialize-Disk": ("", "", ""),
    "Format-Volume": ("", "", ""),
    "Clear-Disk": ("", "", ""),
}  # fmt: skip
NAMES = {alias.lower(): name for name, row in CMDLETS.items() for alias in (name, *row[0].split())}
_COMMON = "ErrorAction= WarningAction= EA= Verbose Confirm WhatIf"


class Bound:
    """A cmdlet's arguments, by the parameters that they are for."""

    def __init__(self, name: str, arguments: list[tuple[str, list[Word]]]) -> None:
        """Each argument is a parameter as typed (or ""), and the words of its value."""
        self.name, self.unknown = name, ""
        self.values: dict[str, list[Word]] = {}
        self._meaning = {
            p.replace(":", "=").partition("=")[0]: p
            for p in f"{CMDLETS[name][2]} {_COMMON}".split()
        }
        waiting, loose = "", []
        for typed, words in arguments:
            parameter = self._parameter(typed) if typed else waiting
            takes_value = "=" in self._meaning.get(parameter, "")
            waiting = parameter if typed and takes_value and not words else ""
            if not typed and not parameter:
                loose.append(words)
            elif parameter and [word.text for word in words] != ["False"]:
                self.values.setdefault(parameter, []).extend(words)
        taken = {self._place(parameter) for parameter in self.values}
        free = {self._place(p): p for p in reversed(self._meaning) if self._place(p) not in taken}
        order = [free[place] for place in ("1", "2", "<") if place in free]
        if name == "Get-ChildItem":
            order.append("Filter")
        for at, words in enumerate(loose):
            self.values.setdefault(order[min(at, len(order) - 1)] if order else "", []).extend(
                words
            )

    def _place(self, parameter: str) -> str:
        return self._meaning.get(parameter, "").replace(":", "=").partition("=")[2]

    def _parameter(self, typed: str) -> str:
        typed = typed.lower()
        if typed in ("lp", "pspath") or (len(typed) > 1 and "literalpath".startswith(typed)):
            typed = "path"
        meant = [name for name in self._meaning if name.lower().startswith(typed)]
        meant = [name for name in meant if name.lower() == typed] or meant
        self.unknown = self.unknown or ("" if len(meant) == 1 else "-" + typed)
        return meant[0] if meant else ""

    def at(self, place: str) -> list[Word]:
        return [
            w for name, words in self.values.items() if self._place(name) == place for w in words
        ]

    def spelled_out(self) -> list[Word]:
        """With the cmdlet's own name, and its parameters' in full."""
        words = [Word(self.name), *self.at("1"), *self.at("2")]
        for name, given in self.values.items():
            if self._place(name) not in ("1", "2"):
                words += ([Word("-" + name)] if name else []) + given
        return words

    def as_posix(self, operands: list[Word]) -> list[Word]:
        program = CMDLETS[self.name][1].split()
        if not program or "WhatIf" in self.values:
            return []
        options = [
            (self._place(n), given) for n, given in self.values.items() if self._place(n)[:1] == "-"
        ]
        flags = [word for option, given in options for word in (Word(option), *given[:1])]
        return [*map(Word, program), *flags, *operands]
