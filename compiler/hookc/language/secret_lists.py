"""The one list of secret files, and the lists that a pattern may name as `{{ name }}`."""

import re

from attrs import evolve

from hookc.language.diagnostics import Invalid, nearest
from hookc.language.nodes import Node
from hookc_runtime.matching.placeholders import PLACEHOLDER
from hookc_runtime.secrets.shapes import BOUNDARY, JWT, SHAPES

# Who goes by a pattern: guards deny reading it, and approvals never cover reading or editing it.
# A guard must be sure. An approval also leaves to the person what only may be a secret.
_ALL, _GUARDS, _APPROVALS, _READING = "guard read edit", "guard", "read edit", "read"
_SECRET_FILES = (  # the last pattern that matches decides
    ("{.env,.env.*,*.env}", _ALL),
    ("!.env/*", _GUARDS),  # a virtual environment of that name
    ("!.env.{example,sample,template}", _ALL),
    ("!{.env.dist,.env.*.{example,sample,template,dist}}", "guard read"),
    ("!{.env.*.,.env.}{defaults,schema}", _GUARDS),
    ("!*.env.{example,sample,template,dist,defaults,schema}", _GUARDS),
    ("!{example.env,sample.env,template.env,.env.d.ts}", _GUARDS),
    ("*.{pem,key}", _ALL),
    ("*.{p12,pfx,jks,ppk}", "guard read"),
    ("!{*cert,*chain,ca,ca-*,*bundle,*public*,*pub}.{pem,key}", _GUARDS),
    ("{id_rsa*,id_ed25519*}", _ALL),
    ("{.ssh,.gnupg,id_dsa*,id_ecdsa*,ssh_host_*_key}", "guard read"),
    ("!{*.pub,known_hosts*,authorized_keys,.ssh/config}", _GUARDS),
    (".aws", "guard read"),
    ("!.aws/config", _GUARDS),
    ("~/{.azure,.config/gcloud,.config/gh/hosts.yml,.docker/config.json,.npmrc}", _GUARDS),
    ("~/{.claude/.credentials.json,.kube}", _GUARDS),
    ("!~/.kube/cache", _GUARDS),
    ("{.netrc,.pypirc}", _ALL),
    ("{.pgpass,.git-credentials,.vault-token,service-account*.json}", "guard read"),
    ("{credentials.tfrc.json,application_default_credentials.json}", _GUARDS),
    ("{hookc-undo,hookc-texts}", _ALL),  # hookc's own copies of files
    ("//{etc/shadow,proc/*/environ}", _GUARDS),
    ("{.envrc,.npmrc}", _APPROVALS),
    ("{.kube,.azure,*.tfstate,*.tfvars}", _READING),
    ("{*credentials*.json,credentials,secrets.{json,yml,yaml,toml}}", _READING),
)


def _files(user: str) -> list[str]:
    return [pattern for pattern, users in _SECRET_FILES if user in users.split()]


def _anywhere(pattern: str) -> str:
    sign, rest = ("!", pattern[1:]) if pattern[0] == "!" else ("", pattern)
    return pattern if rest[0] in "~/" else f"{sign}//**/{rest}"


LISTS = {
    "secret_files": [_anywhere(pattern) for pattern in _files("guard")],
    "files_not_to_read_unasked": _files("read"),
    "files_not_to_edit_unasked": _files("edit"),
    "key_shapes": [f"/{BOUNDARY}{one.start}{one.rest}/" for one in SHAPES if one.name != JWT],
}
_NAMED = re.compile(PLACEHOLDER)


def fill_in_lists(node: Node, lists: dict[str, list[str]]) -> None:
    if isinstance(node.value, str):
        named = _NAMED.fullmatch(node.value.strip())
        if named and named[1] in lists:
            node.value = [evolve(node, value=text) for text in lists[named[1]]]
    else:
        for inner in node.value.values() if isinstance(node.value, dict) else node.value:
            fill_in_lists(inner, lists)


def refuse_names(node: Node, is_text: bool = False) -> None:
    """A pattern with `{{ name }}` would never match. Text may hold that, as a template's does."""
    text = node.text().strip()
    for named in _NAMED.finditer(text):
        if named[1] in LISTS:
            message = f"`{named[0]}` is a list, and must stand alone"
            raise Invalid(node.at, message, "bad-pattern")
        if not is_text or named[0] == text:
            message = f"there is no list `{named[1]}`{nearest(named[1], LISTS)}"
            hint = ". To match that very text, write it as {contains: TEXT}" if is_text else ""
            raise Invalid(node.at, message + hint, "unknown-list")
