"""Development tasks. `nox` runs those that CI runs, and `nox -l` lists them all."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path

import nox

nox.options.sessions = ["lint", "runtime39", "client", "tests"]
nox.options.reuse_venv = "yes"


def _missing(session: nox.Session, what: str) -> None:
    (session.error if os.environ.get("CI") else session.skip)(f"{what} is not installed")


def _pytest(session: nox.Session, *arguments: str, **env: str) -> None:
    session.install("-e", ".[test]")
    session.run("pytest", "-q", "-n", "auto", *arguments, *session.posargs, env=env)


@nox.session
def lint(session: nox.Session) -> None:
    """ruff, mypy, import-linter, and shellcheck on the scripts that hookc generates."""
    session.install("-e", ".[lint]")
    session.run("ruff", "check", ".")
    session.run("ruff", "format", "--check", ".")
    session.run("mypy")
    session.run("lint-imports")
    if not shutil.which("shellcheck"):
        _missing(session, "shellcheck")
    with tempfile.TemporaryDirectory() as scratch:
        shutil.copy("hooks.yaml.example", f"{scratch}/hooks.yaml")
        for verb in (["add", "--all", "notify", "plan-review"], ["apply"]):
            session.run(
                "hookc", "-C", scratch, *verb, env={"HOOKC_STATE_DIR": scratch}, silent=True
            )
        session.run("shellcheck", ".ci/run", *Path(scratch).rglob("*.sh"), external=True, log=False)


@nox.session
def runtime39(session: nox.Session) -> None:
    """The runtime's tests, with the hooks running on Python 3.9."""
    probe = ["python3.9", "-c", "import sys; print(sys.executable, end='')"]
    env = {**os.environ, "PYENV_VERSION": "3.9"}  # for where it is a pyenv shim
    found = shutil.which(probe[0]) and subprocess.run(probe, env=env, capture_output=True).stdout
    if not found:
        _missing(session, "Python 3.9")
    _pytest(session, "tests/runtime", HOOKC_TEST_PYTHON=os.fsdecode(found))


@nox.session
def client(session: nox.Session) -> None:
    """The pinned Claude Code client, against a scripted model on loopback."""
    if not shutil.which("npm"):
        _missing(session, "npm")
    with session.chdir("tests/client"):
        session.run("npm", "install", "--ignore-scripts", "--no-package-lock", external=True)
    _pytest(session, "-m", "client")


@nox.session
def tests(session: nox.Session) -> None:
    """All the other tests. Arguments after -- go to pytest."""
    _pytest(session, "-m", "not client and not model")


@nox.session
def bench(session: nox.Session) -> None:
    """Speed and memory, as ratios to baselines and peers. Name groups after -- to run fewer."""
    peers = Path(session.create_tmp()).resolve()
    session.install(".", "nah==0.11.0")
    npm = ["npm", "install", "--prefix", peers, "--ignore-scripts", "--no-package-lock"]
    session.run(*npm, "cc-safety-net@2.4.5", external=True)
    path = os.pathsep.join([session.bin, f"{peers}/node_modules/.bin", os.environ["PATH"]])
    session.run("python", "-m", "benchmarks", *session.posargs, env={"PATH": path})


@nox.session
def fuzz(session: nox.Session) -> None:
    """Coverage-guided fuzzing of the shell parser and the loader. Seconds for each go after --."""
    session.install("-e", ".", "atheris")
    for target in ("shell", "loader"):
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
    session.install("-e", ".")
    session.run("python", "tests/docs/generated.py")
