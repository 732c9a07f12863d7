"""The one list of secret files, and the lists that packs name as `{{ name }}`."""

from attrs import evolve

from hookc.language.nodes import Node
from hookc_runtime.base.keys import KEY_SHAPES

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
    "{{ secret_files }}": [_anywhere(pattern) for pattern in _files("guard")],
    "{{ files_not_to_read_unasked }}": _files("read"),
    "{{ files_not_to_edit_unasked }}": _files("edit"),
    "{{ key_shapes }}": [f"/{start}{rest}/" for start, _, rest in KEY_SHAPES if rest],
}


def fill_in_lists(node: Node) -> None:
    if isinstance(node.value, str):
        if node.value in LISTS:
            node.value = [evolve(node, value=text) for text in LISTS[node.value]]
    else:
        for inner in node.value.values() if isinstance(node.value, dict) else node.value:
            fill_in_lists(inner)
