"""The one list of the places where secrets are kept. Guards and masks both go by it."""

from __future__ import annotations

from hookc_runtime.base.regex import regex

# Who goes by a row.
DENY = "deny"  # guards deny reading it, so they must be sure
MASK = "mask"  # its values are masked
READ, EDIT = "read", "edit"  # no approval covers that, which leaves it to the person
_ALL, _SURE = (DENY, MASK, READ, EDIT), (DENY, MASK)

# How a file is read.
DOTENV, SETTINGS, ADDRESSES = "dotenv", "settings", "addresses"


class Place:
    """`globs` are names in any folder, or paths under ~/. With a `!` first, they are exceptions.

    `inside` names the files to read in a folder.
    """

    def __init__(
        self, globs: str, users: tuple[str, ...], form: str = SETTINGS, inside: str = ""
    ) -> None:
        self.is_exception, self.globs = globs[0] == "!", globs.lstrip("!").split()
        self.users, self.form, self.inside = users, form, inside.split()


PLACES = (  # the last row that matches decides
    Place(".env .env.* *.env", _ALL, DOTENV),
    Place(".envrc", (MASK, READ, EDIT), DOTENV),
    Place(".dev.vars", (MASK,), DOTENV),
    Place("!.env/*", (DENY,)),  # a virtual environment of that name
    Place("!.env.example .env.sample .env.template", _ALL),
    Place("!.env.dist .env.*.example .env.*.sample .env.*.template .env.*.dist", (*_SURE, READ)),
    Place("!*.env.defaults *.env.schema .env.*.defaults .env.*.schema .env.d.ts", _SURE),
    Place("!*.env.example *.env.sample *.env.template *.env.dist", _SURE),
    Place("!example.env sample.env template.env", _SURE),
    Place("*.pem *.key", _ALL),
    Place("*.ppk", (*_SURE, READ)),
    Place("*.p12 *.pfx *.jks", (DENY, READ)),
    Place("!*cert.pem *chain.pem ca.pem ca-*.pem *bundle.pem *public*.pem *pub.pem", (DENY,)),
    Place("!*cert.key *chain.key ca.key ca-*.key *bundle.key *public*.key *pub.key", (DENY,)),
    Place("id_rsa* id_ed25519*", _ALL),
    Place("id_dsa* id_ecdsa* ssh_host_*_key", (*_SURE, READ)),
    Place(".ssh .gnupg", (DENY, READ), inside="id_*"),
    Place("!*.pub known_hosts* authorized_keys .ssh/config", _SURE),
    Place(".aws", (DENY, READ), inside="credentials sso/cache/*.json cli/cache/*.json"),
    Place("!.aws/config", (DENY,)),
    Place("~/.azure", _SURE, inside="*token*.json accessTokens.json service_principal*.json"),
    Place("~/.config/gcloud", _SURE, inside="*credentials.json legacy_credentials/*/adc.json"),
    Place("~/.kube", _SURE, inside="config"),
    Place("!~/.kube/cache", (DENY,)),
    Place("~/.config/gh/hosts.yml ~/.config/glab-cli/config.yml ~/.docker/config.json", _SURE),
    Place("~/.claude/.credentials.json ~/.codex/auth.json ~/.gemini/oauth_creds.json", _SURE),
    Place("~/.local/share/opencode/auth.json ~/.config/composer/auth.json", _SURE),
    Place("~/.cargo/credentials ~/.cargo/credentials.toml ~/.npmrc ~/.my.cnf", _SURE),
    Place("~/.gem/credentials ~/.local/share/gem/credentials", _SURE),
    Place("~/.cache/huggingface/token ~/.cache/huggingface/stored_tokens", _SURE),
    Place("~/.huggingface/token ~/.terraform.d/credentials.tfrc.json", _SURE),
    Place("~/.gemini/.env", _SURE, DOTENV),
    Place(".netrc .pypirc", _ALL),
    Place(".pgpass .git-credentials .vault-token service-account*.json", (*_SURE, READ)),
    Place("credentials.tfrc.json application_default_credentials.json", _SURE),
    Place("hookc-undo hookc-texts", (DENY, READ, EDIT)),  # hookc's own copies of files
    Place("//etc/shadow //proc/*/environ", (DENY,)),
    Place(".npmrc", (MASK, READ, EDIT)),
    Place(".kube .azure *.tfstate", (READ,)),
    Place("*credentials*.json credentials *.tfvars", (MASK, READ)),
    Place("secrets.json secrets.yml secrets.yaml secrets.toml", (MASK, READ)),
    Place("!*example* *sample* *template* *.js *.ts", (MASK,)),
)
# A remote's address may hold a password.
GIT_CONFIG = ".git/config"
# What these give to a name is a default, and no secret.
DEFAULTS = (
    r"(?i)(?:.*\.)?env(?:rc)?[._-].*(?:example|sample|template|dist|defaults)"
    r"|\.?(?:example|sample|template)\.env|(?:docker-)?compose(?:[.-].*)?\.ya?ml"
)


def _alternatives(is_exception: bool, form: str = "") -> str:
    rows = [one for one in PLACES if MASK in one.users and one.is_exception == is_exception]
    globs = [glob for one in rows if form in ("", one.form) for glob in one.globs]
    names = "|".join([glob for glob in globs if "/" not in glob])
    return "(?:" + names.replace(".", r"\.").replace("*", ".*") + ")$"


def secret_names() -> str:
    """An expression for the names of the files whose values are masked."""
    return f"(?i)(?!{_alternatives(True)}){_alternatives(False)}"


def is_secret_file(path: str) -> bool:
    return regex(secret_names()).match(path.rpartition("/")[2]) is not None


def form_of(path: str) -> str:
    name = path.rpartition("/")[2]
    if path.endswith("/" + GIT_CONFIG):
        return ADDRESSES
    return DOTENV if regex("(?i)" + _alternatives(False, DOTENV)).match(name) else SETTINGS


def globs_at_home() -> list[str]:
    """Those beneath the home folder. The files in it are known by their names."""
    rows = [one for one in PLACES if not one.is_exception and (one.inside or MASK in one.users)]
    found = []
    for row in rows:
        for glob in row.globs:
            if row.inside:
                found += [f"{glob.removeprefix('~/')}/{name}" for name in row.inside]
            elif glob.startswith("~/"):
                found.append(glob[2:])
    return found
