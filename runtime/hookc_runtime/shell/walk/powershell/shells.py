"""The code that `pwsh`, `powershell` or `cmd` is given, from either shell."""

from __future__ import annotations

from hookc_runtime.base.regex import regex
from hookc_runtime.shell.line import Word

_VALUED = ("executionpolicy", "windowstyle", "inputformat", "outputformat", "workingdirectory")
# cmd's own commands, as cmdlets. Its switches start with a slash.
_CMD = {
    **dict.fromkeys(("rd", "rmdir", "del", "erase"), "ri"),
    **{"type": "gc", "copy": "cpi", "move": "mi", "cd": "sl", "chdir": "sl", "pushd": "pushd"},
}
_CMD_TOKEN = r"""(?s)&&?|\|\|?|[\n()]|\d?>&\d|\d?>>?|(?:"[^"]*"?|\^.|[^\s"&|>^()])+"""
# What may stand before a command, and a switch that is joined to its name.
_BEFORE_COMMAND = (
    r"""(?i)(^|[&|()\n])[ \t]*(?:@|(?:call|else|do) |for (?:\S+ ){1,4}in |if (?:/i )?(?:not )?"""
    r"""(?:(?:exist|defined|errorlevel) (?:"[^"]*"|\S+)|[^\s=]+ ?== ?\S+) )+"""
)
_JOINED_SWITCH = r"(?i)\b(rd|rmdir|del|erase)(?=/[a-z]\b)"


def code_of(program: str, words: list[Word], fed: str | None) -> str | None:
    """As PowerShell source. None if it cannot be known, and "" if it runs a file."""
    texts = [word.text for word in words]
    if program == "cmd":
        starts = [at for at, text in enumerate(texts) if text.lower().lstrip("/") in ("c", "k")]
        return (
            _from_cmd(" ".join(_for_cmd(texts[starts[0] + 1 :])))
            if starts
            else fed and _from_cmd(fed)
        )
    at = 0
    while at < len(texts) and texts[at][:1] in ("-", "/") and len(texts[at]) > 1:
        name, at = texts[at].lstrip("-/").lower(), at + 1
        if "command".startswith(name):
            break
        if name == "ec" or "encodedcommand".startswith(name):
            return _decoded("".join(texts[at : at + 1]))
        if "file".startswith(name) or "version".startswith(name):
            return ""
        at += name in ("ep", "wd") or any(full.startswith(name) for full in _VALUED)
    return " ".join(texts[at:]) if texts[at:] not in ([], ["-"]) else fed


def _decoded(text: str) -> str | None:
    import base64

    try:
        return base64.b64decode(text, validate=True).decode("utf-16-le")
    except ValueError:
        return None


def _for_cmd(texts: list[str]) -> list[str]:
    return texts if len(texts) == 1 else [f'"{text}"' if " " in text else text for text in texts]


def _from_cmd(line: str) -> str:
    line = regex(_JOINED_SWITCH).sub(lambda found: found[1] + " ", line)
    line = regex(_BEFORE_COMMAND).sub(lambda found: found[1], line)
    pieces, is_first, is_own, groups = [], True, False, 0
    for token in regex(_CMD_TOKEN).findall(line):
        if (token == "(" and is_first) or (token == ")" and groups):  # elsewhere they are text
            groups, token = groups + (1 if token == "(" else -1), "&"
        if token[0] in "&|\n" or token.lstrip("012")[:1] == ">":
            pieces.append(";" if token == "&" else token)
            is_first = is_first or ">" not in token
            continue
        text = regex(r'\^(.)|"').sub(lambda found: found[1] or "", token)
        escaped = regex(r"[`$]").sub(lambda found: "`" + found[0], text)
        quoted = '"' + regex(r"%(\w+)%").sub(lambda found: "${env:" + found[1] + "}", escaped) + '"'
        if is_first:
            is_own, is_first = text.lower() in _CMD, False
            pieces.append(_CMD[text.lower()] if is_own else "& " + quoted)
        elif is_own and regex(r"(?:/\w)+$").match(text):
            if "/s" in text.lower():
                pieces.append("-Recurse")
        else:
            pieces.append("$null" if text.lower() == "nul" else quoted)
    return " ".join(pieces)
