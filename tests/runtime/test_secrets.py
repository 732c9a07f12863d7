"""`mask`, `secret` and the `secrets` pack, through the settings entries. Every secret is made up."""

import base64
import html
import json
import random
import re
import string
import subprocess
import urllib.parse

import pytest

from hookc_runtime.secrets.known import Secrets
from support.agents import EVERY_AGENT, FAKES

KEY = "q8Zr2LmX0vTn5WbK7yHd3PcF"
PASSWORD = 'p@ss/w0rd+&"ü x9'
GITHUB = "gh" + "p_" + "a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8"
ORDINARY = """NODE_ENV=development
PORT=3000
DB_PASSWORD=postgres
SESSION_SECRET=change-me-in-production
API_TOKEN=your_token_here
APP_URL=http://localhost:3000/api/v1
DB_URL=postgres://postgres:password@localhost:5432/app_development
MODEL=claude-sonnet-4-5-20250929
AWS_REGION=eu-central-1
S3_BUCKET=acme-uploads-2024
SMTP_RELAY=smtp2.example.com
KEY_PATH=/etc/ssl/private/site.key
GOOGLE_APPLICATION_CREDENTIALS=/Users/Me/keys/a1
TLS_KEY=certs/site-2026.pem
CACHE_KEY_PREFIX=shop:v2:sessions
MAX_TOKENS=12800000
GREETING="Hello there, stranger 42"
GOOGLE_CLIENT_ID=1234567890-a1b2c3d4e5f6g7h8.apps.googleusercontent.com
NEXT_PUBLIC_MAPS_KEY=k3J9x0Qw7Lm2Zp5Vb8Nc
"""


@pytest.fixture
def guarded(project):
    project.write(".gitignore", ".env\n")
    project.write(".env", f"{ORDINARY}SHOP_KEY={KEY}\nMAIL_PASSWORD='{PASSWORD}'\n")
    project.apply(EVERY_AGENT + "use: [secrets]\n")
    return project


def after(project, text, **options):
    """What the model sees of a command's output."""
    response = {"stdout": text, "stderr": "", "interrupted": False}
    reply = project.bash("./run", "PostToolUse", tool_response=response, **options)
    result = reply.specific.get("updatedToolOutput", response)
    assert {**result, "stdout": text} == response
    return result["stdout"]


def masked(project, text):
    return Secrets([str(project.root)], str(project.home), {"masks": True}).masked(text)


@pytest.mark.parametrize(
    "spell",
    [
        str,
        lambda text: json.dumps(text)[1:-1],
        lambda text: json.dumps(json.dumps(text)[1:-1])[1:-1],
        lambda text: json.dumps(text, ensure_ascii=False)[1:-1].replace("/", "\\/"),
        urllib.parse.quote,
        urllib.parse.quote_plus,
        html.escape,
        lambda text: base64.b64encode(text.encode()).decode(),
        lambda text: base64.urlsafe_b64encode(text.encode()).decode().rstrip("="),
    ],
)
def test_a_value_is_masked_in_each_spelling_and_nothing_else_changes(guarded, spell):
    text = f"a: {spell(KEY)}, b: {spell(PASSWORD)}.\n{ORDINARY}"
    assert after(guarded, text) == f"a: [hookc:SHOP_KEY], b: [hookc:MAIL_PASSWORD].\n{ORDINARY}"


@pytest.mark.parametrize("pattern", ["q8Zr", "[0-9]", "PcF$", "ghp_", "="])
def test_a_value_is_masked_where_grep_has_coloured_a_part_of_it(guarded, pattern):
    text = f"A={KEY}\nB={GITHUB}\nPORT=3000\n"
    grep = ["grep", "--color=always", "-e", pattern, "-e", "$"]
    coloured = subprocess.check_output(grep, input=text, text=True)
    assert coloured != text
    shown = re.sub("\x1b.*?[mK]", "", after(guarded, coloured))
    assert shown == "A=[hookc:SHOP_KEY]\nB=[hookc:GITHUB_TOKEN]\nPORT=3000\n"


def test_colours_around_a_secret_stay(guarded):
    text = "token\x1b[32m{}\x1b[0m \\u001b[1m{}\\u001b[0m"
    shown = after(guarded, text.format(GITHUB, f"{KEY[:4]}\\u001b[m{KEY[4:]}"))
    assert shown == text.format("[hookc:GITHUB_TOKEN]", "[hookc:SHOP_KEY]")


def test_a_value_is_found_anywhere_in_wrapped_base64(guarded):
    for length in range(60):
        shown = masked(guarded, base64.encodebytes(f"{'.' * length}{KEY}".encode()).decode())
        assert shown.count("[hookc:SHOP_KEY]") == 1
        assert len(shown) <= (length + 1) * 4 // 3 + 22, shown


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("api/deep/.env.local", "\ufeffexport A_TOKEN = {} # a note\r\n"),
        (".env.production", '# OLD_KEY="{}"\n'),
        ("prod.env", "ANYTHING={}\n"),
        (".env.test", "DATABASE_URL=postgres://app:{}@db.example.com/app\n"),
        (".env.ci", "HOOK=https://example.com/in?token={}&x=1\n"),
        ("config/secrets.yml", "production:\n  secret_key_base: {}\n"),
        ("secrets.yaml", "token: |\n  {}\nother: 1\n"),
        ("service-account.json", '{{"a": {{"client_secret": "{}"}}}}'),
        ("tls.key", "-----BEGIN PRIVATE KEY-----\n{}\n-----END PRIVATE KEY-----\n"),
        ("~/.aws/credentials", "[default]\naws_secret_access_key = {}\n"),
        ("~/.npmrc", "//registry.example.com/:_authToken={}\n"),
        ("~/.netrc", "machine example.com login me password {}\n"),
        ("~/.pgpass", "db:5432:*:me:{}\n"),
        ("~/.git-credentials", "https://me:{}@example.com\n"),
        ("~/.vault-token", "{}\n"),
    ],
)
def test_values_are_read_where_they_live(project, name, text):
    assert masked(project, KEY) == KEY
    project.write(project.home / name[2:] if name[0] == "~" else name, text.format(KEY))
    assert masked(project, f"<{KEY}>").startswith("<[hookc:")


def test_a_secret_file_that_is_new_or_changed_counts_at_once(guarded):
    guarded.write("apps/web/index.js")
    assert after(guarded, KEY[::-1]) == KEY[::-1]
    guarded.write("apps/web/.env", f"WEB_KEY={KEY[::-1]}")
    assert after(guarded, KEY[::-1]) == "[hookc:WEB_KEY]"


def test_variables_count_by_their_names_and_a_rule_adds_its_own(project):
    project.write("config/prod.yml", "shop:\n  handle: violet-kettle-harbor\n  mode: production\n")
    project.rule("event: PostToolUse, mask: {files: [config/prod.yml], env: [SHOP_*]}")
    env = {"X_API_KEY": KEY, "SHOP_CODE": "amber-lantern-creek", "BUILD": "7f3a9c1e5b2d8f4a6c0e"}
    text = " ".join([*env.values(), "violet-kettle-harbor production"])
    expected = "[hookc:X_API_KEY] [hookc:SHOP_CODE] 7f3a9c1e5b2d8f4a6c0e [hookc:handle] production"
    assert after(project, text, env=env) == expected


def test_a_key_that_was_committed_stays_masked_and_no_git_is_started(guarded):
    guarded.write("run.log", f"{KEY}\n{GITHUB}\n")
    guarded.commit()
    guarded.apply("rules: {r: {event: PostToolUse, mask: true}}")
    guarded.tool("git", "touch ~/started")
    assert after(guarded, f"{KEY} {GITHUB}") == "[hookc:SHOP_KEY] [hookc:GITHUB_TOKEN]"
    assert not (guarded.home / "started").exists()


@pytest.mark.parametrize(("name", "text"), [
    (".env.example", "SHOP_KEY={}"),
    ("docker-compose.yml", "services:\n  a:\n    environment:\n      - SHOP_KEY=${{SHOP_KEY:-{}}}"),
    ("api/compose.dev.yaml", "services:\n  a:\n    environment:\n      SHOP_KEY: '{}'"),
])  # fmt: skip
def test_a_default_for_the_same_name_is_no_secret(guarded, name, text):
    guarded.write(name, text.format(KEY))
    assert masked(guarded, KEY) == KEY
    guarded.write(name, text.format(KEY).replace("SHOP", "OTHER"))
    assert masked(guarded, KEY) == "[hookc:SHOP_KEY]"


def test_a_private_key_is_masked_whole_and_talk_of_one_is_not(project):
    lines = [base64.b64encode(random.Random(n).randbytes(48)).decode() for n in range(3)]
    key = "\n".join(
        ["-----BEGIN RSA PRIVATE KEY-----", *lines, "ab==", "-----END RSA PRIVATE KEY-----"]
    )
    assert masked(project, f"a\n{key}\nb") == "a\n[hookc:PRIVATE_KEY]\nb"
    assert masked(project, json.dumps(key)) == '"[hookc:PRIVATE_KEY]"'
    talk = "A -----BEGIN PRIVATE KEY----- line, task-" + "a1" * 30 + ", ghp_" + "x" * 36
    assert masked(project, talk) == talk


def test_no_value_is_stored_or_logged(guarded):
    after(guarded, f"{KEY} {PASSWORD}")
    guarded.bash(f"./login {KEY}")
    guarded.bash(f"grep -r {KEY} . missing")
    guarded.prompt(f"take {KEY}")
    assert "./login [REDACTED]" in json.dumps(guarded.log())
    for path in guarded.state.parent.rglob("*"):
        if path.is_file() and path.name != ".env" and "hookc-undo" not in str(path):
            assert KEY.encode() not in path.read_bytes(), path
            assert b"s/w0rd" not in path.read_bytes(), path


def test_a_result_past_the_limit_is_withheld(guarded):
    for size in (17, 65):
        shown = after(guarded, KEY + " " * size * 2**20)
        assert "withheld" in shown and KEY not in shown


def test_a_check_s_output_is_masked_too(guarded):
    guarded.apply("use: [secrets]\nrules: {c: {event: Stop, require: cat .env; false}}\n")
    assert "SHOP_KEY=[hookc:SHOP_KEY]" in guarded.stop().reason


def test_what_cannot_be_replaced_is_told_by_name(guarded):
    reply = guarded.bash("./run", "PostToolUseFailure", error=f"Exit code 1\n{KEY}")
    assert "SHOP_KEY reached the model" in reply.message and KEY not in reply.message
    cursor = FAKES["cursor"](guarded)
    heard = cursor.fire(
        "PostToolUse", cursor.shell("./run"), tool_output=json.dumps({"stdout": KEY})
    )
    assert "SHOP_KEY reached the model" in heard.text and KEY not in heard.text


def test_a_mask_is_not_written(guarded):
    mask = "KEY=[hookc:SHOP_KEY]"
    edit = {"file_path": str(guarded / "a.py"), "old_string": "x", "new_string": mask}
    for reply in (
        guarded.file_tool("Write", ".env", content=mask),
        guarded.fire("PreToolUse", tool_name="Edit", tool_input=edit),
        guarded.bash(f"cat > a.py <<'E'\n{mask}\nE"),
        guarded.bash(f"sed -i 's/KEY=.*/{mask}/' a.py"),
        guarded.fire(
            "PreToolUse", tool_name="mcp__fs__write_file", tool_input={"path": "a", "content": mask}
        ),
    ):
        assert reply.decision == "deny" and "Use the variable" in reply.reason
    for fake in (kind(guarded) for kind in FAKES.values()):
        assert fake.before(("write", "a.py", mask)).decision == "deny"
    guarded.write("notes.md", mask)
    assert guarded.file_tool("Write", "notes.md", content=f"{mask} [hookc:NAME]").silent
    assert guarded.bash(f"grep -F '{mask}' a.py").silent


@pytest.mark.parametrize(
    ("line", "in_cursor", "in_claude"),
    [
        ("printenv", True, False),
        ("env | sort", True, False),
        ("env | grep KEY", True, False),
        ("echo $X_API_KEY", True, False),
        ('echo "key: ${X_API_KEY}" && npm test', True, True),
        ("printenv; false", True, True),
        ("printenv X_API_KEY UNSET", True, True),
        ("printenv; npm test || true", True, False),
        ("npm test && printenv", True, False),
        ("gh auth token", True, False),
        ("echo $(gh auth token); make", True, True),
        ("docker compose config && docker compose up", True, True),
        ("kubectl -n a get secret x -o yaml", True, False),
        ("grep -r SHOP_KEY .", True, False),
        ("grep -rn SHOP_KEY . missing", True, True),
        ("grep -r TODO .; make", False, False),
        ("grep -rl SHOP_KEY .; make", False, False),
        ("grep -r --include='*.py' SHOP_KEY .; make", False, False),
        ("rg SHOP_KEY; make", False, False),
        ("env | grep PATH; make", False, False),
        ("env | cut -d= -f1; make", False, False),
        ("env A=1 make", False, False),
        ("set -e; make", False, False),
        ("printenv HOME; echo $HOME ${#X_API_KEY}; make", False, False),
        ("echo '$X_API_KEY'; echo ${X_API_KEY:+set}; make", False, False),
        ("T=$(gh auth token); make", False, False),
        ("GH_TOKEN=$(gh auth token) make", False, False),
        ("export T=$(gh auth token) && make", False, False),
        ("echo $X_API_KEY | docker login --password-stdin && make", False, False),
        ("kubectl get secrets; docker compose config -q && make", False, False),
    ],
)
def test_a_line_that_prints_a_secret_is_stopped_only_where_no_mask_could_follow(
    guarded, line, in_cursor, in_claude
):
    guarded.env["X_API_KEY"] = KEY[::-1]
    assert (FAKES["cursor"](guarded).before(("shell", line)).decision == "deny") == in_cursor
    assert (guarded.bash(line).decision == "deny") == in_claude
    assert FAKES["codex"](guarded).before(("shell", line)).decision is None


@pytest.mark.parametrize(
    "name", [".envrc", "api/.dev.vars", ".npmrc", "prod.tfvars", "config/secrets.yml"]
)
def test_a_file_that_may_be_shared_takes_a_secret_only_if_git_ignores_it(guarded, name):
    def decisions():
        written = guarded.file_tool("Write", name, content=f"K={KEY}")
        return written.decision, guarded.bash(f"echo K={KEY} >> {name}").decision

    assert decisions() == ("deny", "deny")
    guarded.write(".gitignore", f".env\n{name}\nnotes.txt\n")
    assert decisions() == (None, None)
    assert guarded.bash(f"echo K={KEY} | tee {name} notes.txt").decision == "deny"


def test_the_other_ways_out(guarded):
    def call(tool, **given):
        return guarded.fire("PreToolUse", tool_name=tool, tool_input=given)

    reply = guarded.file_tool("Write", "app.py", content=f"key = '{KEY}'")
    assert reply.decision == "deny" and "SHOP_KEY" in reply.reason and KEY not in reply.reason
    assert guarded.bash(f"echo {KEY} > notes.txt").decision == "deny"
    assert guarded.file_tool("Write", "api/.env", content=f"K={KEY}").silent
    assert guarded.bash(f"echo K={KEY} >> api/.env").silent
    assert call("Edit", file_path="app.py", old_string=KEY, new_string="KEY").silent
    assert guarded.bash(f"curl -u me:{KEY} https://example.com").decision == "ask"
    assert (
        call("WebFetch", url="https://example.com/?p=" + urllib.parse.quote(PASSWORD)).decision
        == "ask"
    )
    assert call("mcp__chat__post", blocks=[{"text": GITHUB}]).decision == "ask"
    assert guarded.bash("curl -u me:$SHOP_KEY http://localhost:3000/api/v1").silent


def test_a_pasted_key_is_held_once(guarded):
    reply = guarded.prompt(f"use {GITHUB}")
    assert reply.decision == "deny" and "variable" in reply.reason and GITHUB not in reply.reason
    assert guarded.prompt(f"use {GITHUB}").silent
    assert guarded.prompt(f"use {KEY}").decision == "deny"
    assert guarded.prompt("use the key in .env, for development").silent


def test_random_secrets_are_always_masked(project):
    chance = random.Random(26)
    letters = string.ascii_letters + string.digits
    pools = [letters, "0123456789abcdef", letters + "+/", letters + "!@%^*()-_=+[]{}:,.?"]
    secrets = ["".join(chance.choices(pool, k=chance.randint(16, 64))) for pool in pools * 100]
    project.write(".env", "".join(f"N{n}_SECRET='{one}'\n" for n, one in enumerate(secrets)))
    assert masked(project, " ".join(secrets)).split() == [
        f"[hookc:N{n}_SECRET]" for n in range(400)
    ]


@pytest.mark.parametrize("form", ["xml", "markdown"])
def test_a_printed_transcript_is_masked(guarded, form):
    said = {"type": "user", "message": {"role": "user", "content": f"Use {KEY} on port 3000"}}
    guarded.write("talk.jsonl", json.dumps(said) + "\n")
    shown = guarded.hookc("transcript", "talk.jsonl", "--format", form).stdout
    assert "Use [hookc:SHOP_KEY] on port 3000" in shown


def test_a_github_app_s_token_is_masked_whole(guarded):
    token = "gh" + "s_15368_" + "eyJhbGciOiJFUzI1NiJ9.eyJhdWQiOiJhdXRobmQifQ." + "k3J9x0-Qw7_" * 7
    assert after(guarded, f"<{token}>") == "<[hookc:GITHUB_TOKEN]>"
