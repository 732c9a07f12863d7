"""Secrets that a command fetches, which no file or variable holds. Every one is made up."""

import base64
import json
import re

import pytest
import yaml

from support.agents import EVERY_AGENT

PLAIN = "horse-battery-staple"
CODED = base64.b64encode(PLAIN.encode()).decode()
APPLIED = json.dumps({"kind": "Secret", "stringData": {"smtp": PLAIN}}, separators=(",", ":"))
SECRET = {
    "apiVersion": "v1",
    "data": {"smtp": CODED},
    "kind": "Secret",
    "metadata": {
        "annotations": {"kubectl.kubernetes.io/last-applied-configuration": APPLIED + "\n"},
        "name": "mail-login-2026",
        "uid": "91460ecb-e917-41f2-98f2-af6b0c9a7d11",
    },
    "type": "kubernetes.io/basic-auth",
}
IN_YAML = f"""apiVersion: v1
data:
  smtp: {CODED}
kind: Secret
metadata:
  annotations:
    kubectl.kubernetes.io/last-applied-configuration: |
      {APPLIED}
  name: mail-login-2026
"""
COMPOSE = {
    "services": {
        "app": {
            "image": "shop/app:2026.12.1",
            "environment": {"DB_PASSWORD": PLAIN, "URL": f"redis://app:{PLAIN}@cache:6379"},
        }
    },
    "volumes": {"data": {"name": "shop_data_2026"}},
}
TABLE = f"""== Secret Path ==
secret/data/mail

======= Metadata =======
Key                Value
---                -----
created_time       2026-12-01T10:00:00.1Z

==== Data ====
Key     Value
---     -----
smtp    {PLAIN}
"""
AWS = "aws secretsmanager get-secret-value --secret-id mail"


@pytest.fixture
def seen(project):
    project.apply(EVERY_AGENT + "use: [secrets]\n")

    def of(line, text):
        response = {"stdout": text, "stderr": "", "interrupted": False}
        reply = project.bash(line, "PostToolUse", tool_response=response)
        return reply.specific.get("updatedToolOutput", response)["stdout"]

    return of


def test_the_fetched_values_are_masked_and_nothing_else(seen):
    for line, text, name in [
        ("kubectl get secret mail -o yaml", IN_YAML, "smtp"),
        ("kubectl -n a get secret/mail -ojson && ls", json.dumps(SECRET, indent=4), "smtp"),
        ("kubectl get secret mail -o jsonpath='{.data}'", json.dumps(SECRET["data"]), "smtp"),
        ("kubectl get secret m -o jsonpath='{.data.smtp}' | base64 -d", PLAIN, "SECRET"),
        ("cd api && gcloud secrets versions access latest --secret mail", PLAIN + "\n", "SECRET"),
        ("gh auth token | cat | head -1", PLAIN + "\r\n", "SECRET"),
        (AWS, json.dumps({"Name": "shop/mail-2026", "SecretString": PLAIN}), "SecretString"),
        (AWS, json.dumps({"SecretString": json.dumps({"smtp": PLAIN, "port": "587"})}), "smtp"),
        ("az keyvault secret show -n mail", json.dumps({"name": "mail-2026", "value": PLAIN}), "value"),
        ("vault kv get secret/mail", TABLE, "smtp"),
        ("docker compose config", yaml.safe_dump(COMPOSE), "DB_PASSWORD"),
    ]:  # fmt: skip
        mask = f"[hookc:{name}]"
        assert seen(line, text) == text.replace(CODED, mask).replace(PLAIN, mask), line


def test_what_such_a_line_prints_besides_is_left(seen):
    answer = json.dumps({"data": {"value": "release-2026-12"}})
    for line, text in [
        ("kubectl get secret mail -o jsonpath='{.metadata.name}'", "mail-login-2026"),
        ("kubectl get secrets", "NAME   TYPE\nmail-token-2026   kubernetes.io/tls"),
        ("kubectl get configmap shop -o json", answer),
        ('curl -H "Authorization: Bearer $(gh auth token)" localhost:1', answer),
        ("gh auth token > token.txt; git branch --show-current", "release-2026-12"),
        ("docker compose config -q && git branch --show-current", "release-2026-12"),
    ]:
        assert seen(line, text) == text, line


def test_a_value_that_json_escapes_is_masked_whole(seen):
    inner = json.dumps({"smtp": 'hörse "battery" \\ staple'})
    shown = json.loads(seen(AWS, json.dumps({"SecretString": inner})))
    assert json.loads(shown["SecretString"]) == {"smtp": "[hookc:smtp]"}


def test_a_compose_file_s_default_is_no_secret(project, seen):
    project.write("compose.yaml", yaml.safe_dump(COMPOSE))
    assert seen("docker compose config", yaml.safe_dump(COMPOSE)) == yaml.safe_dump(COMPOSE)


KEY = "q8Zr2LmX0vTn5WbK7yHd3PcF"
FROM_ELSEWHERE = [
    ("docker inspect db", '"Env": [\n  "DB_PASSWORD={}",\n  "LANG=C.UTF-8"\n]'),
    ("docker exec db env", "HOME=/root\nDB_PASSWORD={}\nAUTH_USER_MODEL=accounts.CustomUser"),
    ("ssh prod printenv", "SECRET_KEY_BASE={}"),
    ("railway variables", "║ DB_PASSWORD │ {} ║"),
    ("heroku config", "API_TOKEN:    {}"),
    ("kubectl get pod a -o yaml", "- name: DB_PASSWORD\n  value: {}"),
    ("curl localhost:1/config", '{{"port":1,"clientSecret":"{}"}}'),
    ("git remote -v", "origin\thttps://me:{}@example.com/a.git (fetch)"),
    ("psql -c 'table hooks'", " 1 | https://example.com/in?secret={}&page=2"),
    ("python3 report.py", "calling https://example.com/in?api_key={}"),
]


def test_what_another_machine_prints_is_masked_by_form_and_source_is_left(project, seen):
    project.write("settings.py")
    for line, text in FROM_ELSEWHERE:
        shown = re.sub(r"\[hookc:\w+\]", "MASK", seen(line, text.format(KEY)))
        assert shown == text.format("MASK"), line
    source = "\n".join(text.format(KEY) for _, text in FROM_ELSEWHERE)
    for line in ("cat settings.py", "git diff", "rg -n PASS"):
        assert seen(line, source) == source
