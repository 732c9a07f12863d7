"""The package managers' own verbs, and which of a project's scripts each of them runs."""

RUN = ("run", "run-script", "rum", "urn")

_INSTALL = (
    "pnpm:devPreinstall preinstall install postinstall prepublish preprepare prepare postprepare "
    "predependencies dependencies postdependencies"
)
_PACK = "prepack prepare postpack"
LIFE_CYCLE = {
    "install": _INSTALL,
    "install-test": _INSTALL + " pretest test posttest",
    "rebuild": "preinstall install postinstall prepare",
    "pack": _PACK,
    "publish": f"prepublish prepublishOnly {_PACK} publish postpublish",
    "version": "preversion version postversion",
    "restart": "prerestart restart postrestart prestop stop poststop prestart start poststart",
}
INSTALLING = ("install", "install-test", "rebuild")

_TEST = {"t": "test", "tst": "test"}
_SHORT = {"i": "install", "ci": "install", "it": "install-test", "rb": "rebuild", **_TEST}
# Other names for a verb.
MEANING = {
    "npm": {
        **_SHORT,
        **dict.fromkeys(("add", "in", "ins", "inst", "isntall", "clean-install", "ic"), "install"),
        **dict.fromkeys(("cit", "install-ci-test", "clean-install-test"), "install-test"),
    },
    "pnpm": _SHORT,
    "yarn": {"": "install", **dict.fromkeys(("add", "remove", "upgrade", "up"), "install")},
    "bun": dict.fromkeys(("i", "ci", "add", "a", "remove", "rm", "update"), "install"),
}

# npm runs a script without `run` only for these. The others do so for any word that is not theirs.
NPM_SCRIPTS = ("test", "start", "stop")
_EVERYWHERE = "add audit create exec help info init install link outdated publish remove unlink why"
OWN_VERBS = {
    "pnpm": f"{_EVERYWHERE} bin config dedupe dlx env fetch import install-test licenses list ls "
    "pack patch prune rebuild restart rm root store un uninstall up update upgrade version".split(),
    "yarn": f"{_EVERYWHERE} bin cache config dlx global import licenses list login logout node "
    "owner pack tag team version versions".split(),
    "bun": f"{_EVERYWHERE} build c patch pm repl test update upgrade x".split(),
}
BUN_RUNS = ("build", "test")  # with --filter these are scripts
