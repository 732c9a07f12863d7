"""Development tasks. `nox` runs the everyday ones, and `nox -l` lists them all."""

import os
import shutil
import tempfile
from pathlib import Path

import nox

nox.options.sessions = ["lint", "tests"]
nox.options.reuse_venv = "yes"

CPYTHONS = ["3.9", "3.10", "3.11", "3.12", "3.13", "3.14", "3.15"]
# For the versions between the oldest and the newest: what depends on the interpreter.
ABOUT_INTERPRETERS = [f"tests/runtime/test_{name}.py" for name in ("interpreters", "faults", "run")]
# For the newest, for PyPy and without CPython's internals: also each of the main jobs.
MAIN_JOBS = [
    f"tests/runtime/test_{name}.py" for name in ("real_entry", "require", "secrets", "show", "undo")
]
UNMARKED = "not client and not model and not sweep and not windows"
WITH_OTHER_PROGRAMS = [
    "tests/compiler/adopt",
    "tests/compiler/review",
    "tests/fuzz",
    "tests/runtime/shell",
    "tests/runtime/test_baseline.py",
    "tests/runtime/test_runners.py",
    "tests/runtime/test_launcher.py",
    "tests/runtime/test_notify.py",
    "tests/windows",
]


def _missing(session: nox.Session, what: str) -> None:
    (session.error if os.environ.get("CI") else session.skip)(f"{what} is not installed")


def _pytest(session: nox.Session, *arguments: str, **env: str) -> None:
    session.install("-e", ".[test]")
    session.run(
        "pytest", "-q", "-n", "auto", "--dist", "worksteal", *arguments, *session.posargs, env=env
    )


def _from_conda_forge(session: nox.Session, package: str, program: str) -> str:
    folder = (session.cache_dir / package.replace("=", "")).resolve()
    if not (folder / "bin" / program).exists():
        if not shutil.which("micromamba"):
            _missing(session, "micromamba")
        create = ["micromamba", "create", "-y", "-q", "-p", folder, "-c", "conda-forge", package]
        session.run(*create, external=True)
    return str(folder / "bin" / program)


@nox.session
def lint(session: nox.Session) -> None:
    """ruff, mypy, import-linter, and shellcheck on the scripts that hookc generates."""
    session.install("-e", ".[lint]")
    session.run("ruff", "check", ".")
    session.run("ruff", "format", "--check", ".")
    session.run("mypy")
    session.run("lint-imports")
    if not shutil.which("shellcheck") and not os.environ.get("CI"):
        session.warn("shellcheck is not installed, so the shell scripts are not checked")
        return
    with tempfile.TemporaryDirectory() as scratch:
        shutil.copy("hooks.yaml.example", f"{scratch}/hooks.yaml")
        with open(f"{scratch}/hooks.yaml", "a") as file:
            file.write("agents: [claude, codex, gemini, copilot, cursor, opencode]\n")
        for verb in (["add", "--all", "notify", "plan-review"], ["apply"]):
            session.run(
                "hookc", "-C", scratch, *verb, env={"HOOKC_STATE_DIR": scratch}, silent=True
            )
        session.run("shellcheck", ".ci/run", *Path(scratch).rglob("*.sh"), external=True, log=False)


@nox.session
def runtime(session: nox.Session) -> None:
    """The runtime's tests on each CPython, on PyPy, and with CPython's internals switched off."""
    session.install("-e", ".[test]")
    runs = {version: (f"python={version}", "python3") for version in CPYTHONS}
    runs.update({"pypy": ("pypy3.9", "pypy3"), "public": (f"python={CPYTHONS[-1]}", "python3")})
    for name in session.posargs or runs:
        env = {
            "HOOKC_TEST_PYTHON": _from_conda_forge(session, *runs[name]),
            "HOOKC_NO_INTERNALS": "1" if name == "public" else "",
        }
        chosen = ABOUT_INTERPRETERS + ([] if name in CPYTHONS[:-1] else MAIN_JOBS)
        if name == CPYTHONS[0]:
            chosen = ["tests/runtime"]
        session.log(f"The hooks run on {name}")
        # The launcher's property test starts no Python, so `oracles` covers it.
        picks = ["--ignore", "tests/runtime/shell", "-m", "not sweep", "-k", "not launcher_settles"]
        session.run("pytest", "-q", "-n", "auto", *chosen, *picks, env=env)


@nox.session
def compiler(session: nox.Session) -> None:
    """Installs the compiler on the oldest and the newest Python, and runs its tests there."""
    for version in ("3.10", CPYTHONS[-1]):
        folder = Path(session.create_tmp(), version).resolve()
        python = _from_conda_forge(session, f"python={version}", "python3")
        session.run(python, "-m", "venv", "--clear", folder, external=True)
        needed = ["hypothesis", "jsonschema", "pytest", "pytest-timeout", "pytest-xdist", "ruff"]
        session.run(folder / "bin/pip", "install", "-q", ".", *needed, external=True)
        chosen = [
            f"tests/compiler/test_{n}.py" for n in ("diagnostics", "plan_and_apply", "schema")
        ]
        # The page's tests need a browser driver, so `tests` covers them.
        chosen += ["tests/compiler/insight", "-k", "not test_the_page"]
        session.run(folder / "bin/pytest", "-q", "-n", "auto", *chosen, external=True)


@nox.session
def windows(session: nox.Session) -> None:
    """The compiler and the hooks on a Windows Python, under Wine."""
    for program in ("wine", "micromamba"):
        if not shutil.which(program):
            _missing(session, program)
    folder = (session.cache_dir / "windows").resolve()
    session.install("-e", ".[test]")
    if not folder.exists():
        create = ["micromamba", "create", "-yq", "-p", folder, "--platform", "win-64"]
        session.run(*create, "-c", "conda-forge", "python=3.11", external=True)
        wheels = ["--platform", "win_amd64", "--python-version", "3.11", "--only-binary", ":all:"]
        needed = [*nox.project.load_toml("pyproject.toml")["project"]["dependencies"], "colorama"]
        session.install(*wheels, "--target", str(folder / "Lib/site-packages"), *needed)
    session.run("pytest", "-q", "-m", "windows", env={"HOOKC_TEST_WINDOWS": str(folder)})


@nox.session
def client(session: nox.Session) -> None:
    """The agents' pinned clients, against a scripted model on loopback."""
    if not shutil.which("npm"):
        _missing(session, "npm")
    with session.chdir("tests/client"):
        session.run("npm", "install", "--ignore-scripts", "--no-package-lock", external=True)
    _pytest(session, "-m", "client")


@nox.session
def newest(session: nox.Session) -> None:
    """The same against each client's newest release. `nox -s client` puts the pinned ones back."""
    clients = ["@anthropic-ai/claude-code", "@github/copilot", "@google/gemini-cli"]
    latest = [f"{name}@latest" for name in (*clients, "@openai/codex", "opencode-ai")]
    with session.chdir("tests/client"):
        options = ["--ignore-scripts", "--no-package-lock", "--no-save"]
        session.run("npm", "install", *options, *latest, external=True)
        session.run("npm", "ls", "--depth=0", external=True, success_codes=[0, 1])
    _pytest(session, "-m", "client")


@nox.session
def tests(session: nox.Session) -> None:
    """The tests that have no session of their own. Arguments after -- go to pytest."""
    _pytest(session, "-m", UNMARKED, *[f"--ignore={path}" for path in WITH_OTHER_PROGRAMS])


@nox.session
def oracles(session: nox.Session) -> None:
    """The tests that hold hookc against real shells, task runners, parsers and a browser."""
    _pytest(session, "-m", UNMARKED, *WITH_OTHER_PROGRAMS)


@nox.session
def sweeps(session: nox.Session) -> None:
    """The slow tests: every option, a kill at every write, a whole corpus, each way to install."""
    _pytest(session, "-m", "sweep")


@nox.session
def bench(session: nox.Session) -> None:
    """Speed and memory, as ratios to baselines and peers. Name groups after -- to run fewer."""
    # Not in the temporary folder, where their package.json would lie above each scratch project.
    peers = (session.cache_dir / "peers").resolve()
    session.install(".", "nah==0.11.0")
    npm = ["npm", "install", "--prefix", peers, "--ignore-scripts", "--no-package-lock"]
    session.run(*npm, "cc-safety-net@2.4.5", external=True)
    path = os.pathsep.join([session.bin, f"{peers}/node_modules/.bin", os.environ["PATH"]])
    session.run("python", "-m", "benchmarks", *session.posargs, env={"PATH": path})


@nox.session
def fuzz(session: nox.Session) -> None:
    """Coverage-guided fuzzing of each parser. Seconds for each go after --."""
    session.install("-e", ".", "atheris")
    targets = "shell loader powershell patch started tasks report settings secrets mcp plan"
    targets += " output dotenv checkers log"
    for target in targets.split():
        corpus = session.cache_dir / f"fuzz-{target}"
        session.run("python", "tests/fuzz/run.py", target, corpus, *(session.posargs or ["120"]))


@nox.session(venv_backend="micromamba|mamba|conda", python="3.12")
def model(session: nox.Session) -> None:
    """`judge` against a real llama.cpp server, with a small model from Hugging Face."""
    session.conda_install("llama.cpp=*=cpu*", channel="conda-forge")
    session.install("gguf", "huggingface_hub", "numpy")
    path = (session.cache_dir / "SmolLM2-135M-Instruct.gguf").resolve()
    if not path.exists():
        session.run("python", "tests/model/convert.py", path)
    _pytest(session, "-m", "model", HOOKC_TEST_MODEL=str(path))


@nox.session
def docs(session: nox.Session) -> None:
    """Rewrites the docs' tables that are made from the packs and the table of events."""
    session.install("-e", ".[test]")
    session.run("python", "tests/docs/generated.py", env={"PYTHONPATH": "tests"})


@nox.session
def aws(session: nox.Session) -> None:
    """Derives the AWS operations that `safe-services` approves from botocore's models."""
    session.install("--upgrade", "botocore")
    session.run("python", "tasks/aws_reads.py")
