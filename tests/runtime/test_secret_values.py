"""Which values of a secret file are known, and which are left alone. Every secret is made up."""

import base64
import io
import json
import random
import string
import subprocess

import dotenv
import pytest

from hookc_runtime.secrets import files
from hookc_runtime.secrets.known import Secrets
from support import needs

S, T = "q8Zr2LmX0vTn5WbK7yHd", "Jw4Ne9BsU1cA6gYo3VhR"
LINES = [
    "K={S}", "K=`{S}`", "K={S}#note", "K={S} # note", "export K={S};", "K=${{K:-{S}}}", "K=a$${S}",
    'K="Bearer {S}"', "K={S},{T}", 'K={{"password":"{S}"}}', "K='{{\"a\": {{\"token\": \"{S}\"}}}}'",
    "K=x://h/?password={S}", "K=password={S}", 'K="host=db password={S}"', "K=me:{S}",
    "K = '{S}' # it's", 'K="{S}"{T}', "K={S}\\ {T}", 'K="a\\"{S}"', 'K="{S}\n{T}"', 'K="{S}\\n{T}"',
    "export A=1 K={S}", "K=pre${{UNSET}}{S}", "K={S}#{T}", "K='{S}\\'", "K=Server=a;Password={S};",
    "  K={S}  ", "K=[\"{S}\", \"{T}\"]", "K=x://me:{S}@h/", "K=\"${{A:-{S}}}\"", "'K'={S}",
]  # fmt: skip


def masked(project, text):
    return Secrets([str(project.root)], str(project.home), {"masks": True}).masked(text)


def readings(project, name):
    """What python-dotenv, node and a shell each make of it."""
    text = (project / ".env").read_text()
    in_node = "util.parseEnv(fs.readFileSync('.env', 'utf8'))[process.argv[1]] ?? ''"
    lines = ([needs("node"), "-p", in_node, name], ["bash", "-c", f'. ./.env; printf %s "${name}"'])
    run = {"cwd": project.root, "env": project.env, "capture_output": True, "text": True}
    found = [subprocess.run(line, **run).stdout for line in lines]
    return [dotenv.dotenv_values(stream=io.StringIO(text)).get(name) or "", *found]


@pytest.mark.parametrize("line", LINES)
def test_whatever_a_real_parser_reads_is_masked(project, line):
    project.write(".env", line.replace("K", "API_TOKEN").format(S=S, T=T) + "\n")
    values = readings(project, "API_TOKEN")
    assert any(S in value for value in values)
    for text in (*values, S):
        assert S not in masked(project, text) and T not in masked(project, text), text


@pytest.mark.parametrize("codec", ["utf-16", "utf-8-sig"])
@pytest.mark.parametrize("name", ["VAULT_SECRET_ID", "TOKEN_FOR_CI", "AUTH", "WHATEVER"])
def test_a_random_value_under_any_name_as_windows_saves_it(project, codec, name):
    project.write(".env", f"{name}={S}\r\nA=1\r\n".encode(codec))
    assert masked(project, S) == f"[hookc:{name}]"


SETTINGS = """TARGET=x86_64-unknown-linux-gnu
AUTH_USER_MODEL=accounts.CustomUser
AUTH_STRATEGY=authorization_code
LLM=claude-sonnet-4-5-20250929
EMBEDDER=text-embedding-3-small
WEIGHTS=meta-llama/Llama-3.1-70B-Instruct
FALLBACK=gpt-4o-mini-2024-07-18
PASSWORD_HASHER=django.contrib.auth.hashers.Argon2PasswordHasher
TOKEN_GRANT=client_credentials
COOKIE_SAMESITE=strict-origin
SESSION_COOKIE=__Host-shop_session
S3_KEY=uploads/avatars
PLATFORM=manylinux2014_aarch64
INSTANCE=db.r6g.2xlarge
RUNTIME=nodejs20.x-arm64
CIPHER=aes-256-gcm-siv
AUTH_FLOW=USER_PASSWORD_AUTH
KMS_KEY_ID=1234abcd-12ab-34cd-56ef-1234567890ab
STARTS=2026-01-01T00:00:00Z
API=https://example.com/v1/items?sort_key=created_at
"""


def test_settings_are_left_alone(project):
    project.write(".env", SETTINGS)
    assert masked(project, SETTINGS) == SETTINGS


def test_nearly_every_random_value_is_a_secret_under_a_name_that_says_little(project):
    chance, letters = random.Random(34), string.ascii_letters + string.digits
    pools = [letters, "0123456789abcdef", letters + "-_", string.ascii_lowercase + string.digits]
    values = ["".join(chance.choices(pool, k=chance.randint(20, 48))) for pool in pools * 250]
    project.write(".env", "".join(f"AUTH_N{n}X={one}\n" for n, one in enumerate(values)))
    assert [one for one in masked(project, " ".join(values)).split() if "[hookc:" not in one] == []


@pytest.mark.parametrize(("name", "text"), [
    (".codex/auth.json", '{{"tokens": {{"access_token": "{}"}}}}'),
    (".gemini/oauth_creds.json", '{{"refresh_token": "{}"}}'),
    (".cargo/credentials.toml", '[registry]\ntoken = "{}"'),
    (".cache/huggingface/token", "{}"),
    (".gem/credentials", "---\n:rubygems_api_key: {}"),
    (".azure/msal_token_cache.json", '{{"AccessToken": {{"a": {{"secret": "{}"}}}}}}'),
    (".aws/sso/cache/a.json", '{{"accessToken": "{}"}}'),
])  # fmt: skip
def test_a_place_is_both_denied_and_masked(project, name, text):
    project.write(project.home / name, text.format(S))
    project.apply("use: [secrets]")
    assert project.bash(f"cat ~/{name} missing").decision == "deny"
    assert S not in masked(project, S)


def test_a_large_or_deep_file_is_read_and_one_past_the_limit_is_named(project, monkeypatch):
    monkeypatch.setattr(files, "_WATCHED", 3)
    project.write("a/b/c/d/e/.env", "# " + "." * 2**21 + f"\nA_KEY={S}")
    assert masked(project, S) == "[hookc:A_KEY]"
    project.write("huge.env", b" " * 17 * 2**20)
    project.apply("use: [secrets]")
    assert "huge.env" in project.bash("make", "PostToolUse", tool_response={"stdout": ""}).message


def test_a_key_of_json_is_masked_and_encoded_data_passes_or_goes_whole(project):
    project.write(".env", f"A_KEY={S}")
    project.apply("use: [secrets]")
    data = base64.b64encode(f"%PDF {S} end".encode()).decode()

    def seen(tool, response):
        given = {"tool_name": tool, "tool_input": {"file_path": "a"}, "tool_response": response}
        return project.fire("PostToolUse", **given).specific.get("updatedToolOutput", response)

    assert seen("mcp__a__b", {S: 1}) == {"[hookc:A_KEY]": 1}
    for size in (1, 600_000):
        pdf = {"type": "pdf", "file": {"filePath": "a.pdf", "base64": data * size}}
        assert seen("Read", pdf) == pdf
    blob = seen("mcp__a__b", [{"type": "resource", "resource": {"blob": data}}])[0]["resource"]
    assert b"withheld" in base64.b64decode(blob["blob"], validate=True)


@pytest.mark.parametrize("start", [
    "xoxe-1-", "xoxe.xoxp-1-", "ABSK", "bedrock-api-key-", "glcbt-6c_", "glft-", "glimt-", "gloas-",
    "glsoat-", "glffct-", "GR1348941", "hvb.",
])  # fmt: skip
def test_a_key_is_known_by_its_shape(project, start):
    assert json.loads(masked(project, json.dumps(start + (S + T) * 4))).endswith("]")
