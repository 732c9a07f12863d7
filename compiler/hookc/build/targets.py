"""A scope's places: where its rules are read from, and where its output goes."""

import os
import re
import shlex
from pathlib import Path

from attrs import field, frozen

from hookc.agents.claude_code.places import config_folder
from hookc.agents.claude_code.profile import CLAUDE
from hookc.agents.known import PROFILES
from hookc.agents.profile import Profile
from hookc.agents.settings import launched_folder
from hookc.failure import Failure
from hookc.language.diagnostics import Problems, Source
from hookc.language.files import read_layer
from hookc.language.layers import folders_named
from hookc_runtime.repo.scopes import LOCAL_RULES, NEUTRAL_RULES, RULES

SCOPES = ("project", "local", "user")


@frozen
class Target:
    scope: str  # one of SCOPES, or plugin
    root: Path  # the project, the client's own folder, or the plugin
    agents: tuple[str, ...] = field(default=(), eq=False)  # known once its file has been read

    @property
    def source(self) -> Path:
        return self.root / ("hooks.local.yaml" if self.scope == "local" else "hooks.yaml")

    @property
    def folders(self) -> list[Path]:
        """Where its output goes, then where it went if `agents` was different."""
        if self.scope != "project":
            return [self.root / (LOCAL_RULES if self.scope == "local" else "hooks/hookc")]
        usual, neutral = self.root / RULES, self.root / NEUTRAL_RULES
        if self.agents:
            return [usual, neutral] if CLAUDE.name in self.agents else [neutral, usual]
        is_neutral = neutral.exists() and not (usual / "manifest.json").exists()
        return [neutral, usual] if is_neutral else [usual, neutral]

    @property
    def folder(self) -> Path:
        return self.folders[0]

    @property
    def settings(self) -> str:
        """Claude Code's, from the root."""
        return {
            "project": ".claude/settings.json",
            "local": ".claude/settings.local.json",
            "user": "settings.json",
            "plugin": "hooks/hooks.json",
        }[self.scope]

    def settings_of(self, agent: Profile) -> str:
        """The name by which the manifest knows that file."""
        return self.settings if agent is CLAUDE else agent.settings

    def agent_of(self, name: str) -> Profile | None:
        agents = PROFILES.values() if self.scope in ("project", "user") else [CLAUDE]
        fitting = [one for one in agents if f"/{name}".endswith("/" + self.settings_of(one))]
        return fitting[-1] if fitting else None

    def settings_path(self, name: str) -> Path:
        agent = self.agent_of(name)
        return agent.user_settings() if agent and self.scope == "user" else self.root / name

    def hook_files(self, agent: Profile) -> list[Path]:
        """Those that the agent reads: the one that hookc writes to, and any beside it."""
        own = self.settings_path(self.settings_of(agent))
        return sorted(own.parent.glob("*.json" if own.stem == "hookc" else own.name))

    @property
    def flag(self) -> str:
        """What a hookc command line needs in order to mean this scope."""
        return "" if self.scope == "project" else f" --scope {self.scope}"

    def shown(self, path: Path) -> str:
        if self.scope != "user" and path.is_relative_to(self.root):
            return path.relative_to(self.root).as_posix()
        home = Path.home()
        return f"~/{path.relative_to(home).as_posix()}" if path.is_relative_to(home) else str(path)

    def folder_in_shell(self, agent: Profile = CLAUDE, started_in: str = "") -> str:
        """The output folder as a shell word, for a client started in that folder of the project."""
        if self.scope == "project":
            # VS Code runs Claude Code's entry in the project's root, and sets no variable.
            root = f"{{{agent.root_variable}-$PWD}}" if agent is CLAUDE else "d"
            return f'"${root}{way_up(started_in)}/{self.shown(self.folder)}"'
        if self.scope == "plugin":
            return '"${CLAUDE_PLUGIN_ROOT}/hooks/hookc"'
        if self.root == Path.home() / ".claude" and self.scope == "user":
            return '"$HOME/.claude/hooks/hookc"'
        return shlex.quote(self.folder.as_posix())

    def finding_the_root(self, agent: Profile) -> str:
        """Shell source that `folder_in_shell` needs before it."""
        if self.scope != "project" or agent is CLAUDE:
            return ""
        if agent.name == "gemini":  # which puts a quoted path in the variable's place
            return f"d=${agent.root_variable};"
        if agent.root_variable:
            return f"d=${{{agent.root_variable}:-$PWD}};"
        found = f'[ -d "$d/{self.shown(self.folder)}" -a "$d" != ~ ]||[ -e "$d/.git" ]'
        return f'd=$PWD;until {found}||[ -z "$d" ];do d=${{d%/*}};done;'

    def in_powershell(self, agent: Profile, started_in: str, name: str) -> tuple[str, str]:
        """Source that finds the root, and a generated file as a word, with no double quote."""
        inside = f"{self.shown(self.folder)}/{name}"
        if self.scope == "plugin":
            return "", f"$env:CLAUDE_PLUGIN_ROOT/hooks/hookc/{name}"
        if self.scope == "project" and agent is CLAUDE:
            # VS Code sets no variable. Then `cd` fails, and the shell stays in the project's root.
            return f"cd -l $env:{agent.root_variable};", f".{way_up(started_in)}/{inside}"
        if self.scope == "project" and agent.root_variable:
            return "", f"$env:{agent.root_variable}{way_up(started_in)}/{inside}"
        if self.scope == "project":
            found = f"(Test-Path -Lit $d/{inside}) -and $d -ne $HOME -or (Test-Path -Lit $d/.git)"
            climbing = f"while(!({found}) -and (Split-Path $d)){{$d=Split-Path $d}}"
            return f"$d=$PWD.ProviderPath;{climbing};", f"$d/{inside}"
        if self.root == Path.home() / ".claude" and self.scope == "user":
            return "", f"$HOME/.claude/hooks/hookc/{name}"
        # This machine's own path. As numbers, a character means nothing to either shell.
        path = (self.folder / name).as_posix()
        spelled = re.sub(r"""[$`'"\u2018-\u201e]""", lambda c: f"'+[char]{ord(c[0])}+'", path)
        return "", f"('{spelled}')" if self.folder.drive else ""

    def is_named_in(self, command: object) -> bool:
        """Whether the command starts this scope's launcher. A personal one may have moved."""
        root = r"\{CLAUDE_PROJECT_DIR-\$PWD\}|CLAUDE_PROJECT_DIR|d"
        folder = {
            "project": rf'"\$({root})(/\.\.)*/({RULES}|{NEUTRAL_RULES})"',
            "plugin": re.escape(self.folder_in_shell()),
        }.get(self.scope, rf"""('?/|'?\w:|"\$HOME/).*?hooks/{self.folder.name}['"]?""")
        return re.fullmatch(folder, launched_folder(command)) is not None


def way_up(folder: str) -> str:
    return "/.." * len(Path(folder).parts)


def user_target() -> Target:
    return Target("user", config_folder())


def every_target(root: Path) -> list[Target]:
    """The scopes that can hold in this project, from the weakest to the strongest."""
    return [user_target(), Target("project", root), Target("local", root)]


def find_project(start: Path) -> Path | None:
    """The nearest folder with hookc's files, or the monorepo's root that lists it in `folders`."""
    found = None
    for folder in (start, *start.parents):
        if folder in (config_folder(), Path.home()):
            break  # those hold the user's own rules
        marks = (
            "hooks.yaml",
            "hooks.local.yaml",
            *(f"{n}/manifest.json" for n in (RULES, NEUTRAL_RULES)),
        )
        if found is None and any((folder / mark).exists() for mark in marks):
            found = folder
        elif found and (folder / "hooks.yaml").is_file():
            layer = read_layer(Source("hooks.yaml", folder / "hooks.yaml"), Problems())
            if found.relative_to(folder).as_posix() in folders_named(layer, folder, Problems()):
                found = folder
        if (folder / ".git").exists():
            break
    return found


def likely_project(start: Path) -> Path:
    """Where a hooks.yaml is, or belongs."""
    for folder in (start, *start.parents):
        if folder == Path.home():
            break
        if (folder / ".git").exists():
            return find_project(start) or folder
    return find_project(start) or start


def require_project(start: Path) -> Path:
    found = find_project(start)
    if found is not None:
        return found
    place = likely_project(start)
    if place in (Path.home(), config_folder()):
        raise Failure(
            "this is not a project. For your own rules in every project, add --scope user"
        )
    near = [name for name in os.listdir(place) if re.fullmatch(r"(?i)\.?hook[sc]?\.ya?ml", name)]
    hint = f"Rename {near[0]} to hooks.yaml" if near else "Run `hookc init` to write one"
    raise Failure(f"there is no hooks.yaml here or in a folder above. {hint}")
