"""The files that tell a reviewer, git and other tools what a generated folder is."""

from hookc.build.seal import headed

_ATTRIBUTES = """\
* -text -merge linguist-generated
rules.* merge=union
manifest.json merge=text
*.zip -diff
schema.json -diff
"""
_PRETTIER = """\
overrides:
  - files: "*"
    options: { parser: yaml, requirePragma: true }
"""
_README = """
`hookc apply` made these files from hooks.yaml. Review that one: `hookc check` vouches for these.

hook.sh, hook.ps1  The launchers, which the agents' settings start. An entry there begins with
                   PowerShell because one command must serve Windows too. sh passes over that part.
rules.json         A line for each rule: as it was written, and as it runs.
rules.sh           Tells hook.sh which calls need Python for this project's own rules.
runtime.zip        hookc's runtime as Python source, and its built-in rules. `hookc check`, from the
                   version in manifest.json, fails unless its contents are that release's own.
manifest.json      What hookc owns in the settings files.
schema.json        For completing hooks.yaml in an editor.
"""


def markers(is_personal: bool, has_rules: bool = True) -> dict[str, str]:
    texts = {
        ".gitignore": "*\n" if is_personal else "!*\n__pycache__/\n*.hookc-tmp\n",
        ".gitattributes": _ATTRIBUTES if has_rules else _ATTRIBUTES.partition("\n")[0] + "\n",
        ".editorconfig": "root = true\n\n[*]\nignore = true\n",
        ".npmignore": "*\n",
        ".prettierrc": _PRETTIER,
        **({"README": _README} if has_rules else {}),
    }
    return {name: headed(text) for name, text in texts.items()}
