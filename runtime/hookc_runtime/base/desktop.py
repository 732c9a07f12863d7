"""The user's desktop: notifications, sounds and the browser. Text travels only as data."""

from __future__ import annotations

import html
import os
import shutil
import sys

from hookc_runtime.base import process

_SECONDS = 20
_APPLESCRIPT = (
    "on run argv",
    "display notification (item 2 of argv) with title (item 1 of argv)",
    "end run",
)
_POWERSHELL = (
    "Add-Type -AssemblyName System.Windows.Forms;"
    "$n = New-Object System.Windows.Forms.NotifyIcon;"
    "$n.Icon = [System.Drawing.SystemIcons]::Information; $n.Visible = $true;"
    "$n.ShowBalloonTip(5000, $env:HOOKC_TITLE, $env:HOOKC_TEXT, 'None');"
    "if ($env:HOOKC_SOUND) { (New-Object System.Media.SoundPlayer $env:HOOKC_SOUND).PlaySync() };"
    "Start-Sleep -Seconds 5; $n.Dispose()"
)
_PLAYERS = ("paplay", "pw-play", "aplay")


def platform() -> str:
    is_wsl = "WSL_DISTRO_NAME" in os.environ or "WSL_INTEROP" in os.environ
    return "wsl" if is_wsl else sys.platform


def invocations(
    system: str, title: str, text: str, sound: str
) -> tuple[list[list[str]], dict[str, str]]:
    """The commands to run, the notification first, and the variables that they need."""
    title, text = title.replace("\0", ""), text.replace("\0", "")
    if system == "darwin":
        script = [word for line in _APPLESCRIPT for word in ("-e", line)]
        return [
            ["osascript", *script, "--", title, text],
            *([["afplay", sound]] if sound else []),
        ], {}
    if system in ("win32", "wsl"):
        variables = {"HOOKC_TITLE": title, "HOOKC_TEXT": text, "HOOKC_SOUND": sound}
        if system == "wsl":  # only the variables listed here cross over; /p translates a path
            shared = "HOOKC_TITLE:HOOKC_TEXT:HOOKC_SOUND" + ("/p" if sound[:1] == "/" else "")
            variables["WSLENV"] = ":".join(filter(None, (os.environ.get("WSLENV"), shared)))
        return [
            ["powershell.exe", "-NoProfile", "-NonInteractive", "-Command", _POWERSHELL]
        ], variables
    # Daemons read the body as markup, and notify-send reads backslash escapes in it.
    body = html.escape(text, quote=False).replace("\\", "\\\\")
    players = [[player, sound] for player in _PLAYERS if sound and shutil.which(player)]
    return [["notify-send", "--app-name=hookc", "--", title, body], *players[:1]], {}


def notify(title: str, text: str, sound: str) -> bool:
    """False if there is no desktop to reach."""
    system = platform()
    commands, variables = invocations(system, title, text, sound)
    has_screen = any(os.environ.get(name) for name in ("DISPLAY", "WAYLAND_DISPLAY"))
    if not shutil.which(commands[0][0]) or ("SSH_CONNECTION" in os.environ and not has_screen):
        return False
    for command in commands:
        process.start(command, variables, _SECONDS)
    # With no session to receive it notify-send fails, so the terminal has to do as well.
    return system != "linux" or has_screen or "DBUS_SESSION_BUS_ADDRESS" in os.environ


def open_in_browser(url: str) -> None:
    def opened() -> None:
        import webbrowser

        os.environ.pop("TERM", None)  # or it may start a text browser that nobody sees
        os.environ.pop("HOOKC_PAYLOAD", None)
        webbrowser.open(url)

    process.detach(opened)
