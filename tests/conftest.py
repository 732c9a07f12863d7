import pytest
from hypothesis import HealthCheck, settings

import hookc  # noqa: F401  # it gives the runtime its catalogue
from support.project import Project
from support.review import Reviews
from support.servers import MockServer

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def scratch_home(tmp_path, monkeypatch):
    """Code that runs inside the test process must not see the real HOME either."""
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.setenv("HOOKC_STATE_DIR", str(tmp_path / "state"))
    monkeypatch.delenv("CLAUDE_CONFIG_DIR", raising=False)


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path)


@pytest.fixture
def busy(project):
    """With undo on, some of the person's uncommitted work, and a turn under way."""
    project.apply("use: undo")
    project.write(".gitignore", "*.log\napp.db*\n/data\n/out\nbuild\nnode_modules\n")
    project.write("tracked.py", "committed\n")
    project.commit()
    project.write("notes.md", "an idea of the person's, of which this is the only copy\n")
    project.write("app.py", "print('not committed yet')\n")
    project.prompt()
    return project


@pytest.fixture
def mock_server():
    servers = []

    def start(answer):
        servers.append(MockServer(answer))
        return servers[-1]

    yield start
    for server in servers:
        server.close()


@pytest.fixture
def reviews(project):
    started = Reviews(project)
    yield started
    started.close()
