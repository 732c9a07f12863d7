"""Keys and tokens that can be told by their shape."""

from __future__ import annotations

from hookc_runtime.base.regex import regex

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

_WORD, _HEX, _BASE64 = "[A-Za-z0-9]", "[0-9a-f]", "[A-Za-z0-9+/=]"
# A line break, also as JSON writes it, and a line number after it.
_BREAK = r"(?:\s|\\{1,2}[nr]){1,40}(?:\d{1,6}[\t:-] {0,20})?"
_PEM_TITLE = "[A-Z ]{0,30}PRIVATE KEY[A-Z ]{0,10}-----"
_PEM = (
    rf"{_PEM_TITLE}(?:{_BREAK}(?:Proc-Type|DEK-Info|Version): [\w,. -]+)*"
    rf"{_BREAK}(?=MI[IG]|b3Bl|{_BASE64}{{16}}){_BASE64}+(?:{_BREAK}{_BASE64}{{16,}})*"
    rf"(?:(?:{_BREAK}{_BASE64}+){{0,2}}{_BREAK}-----END {_PEM_TITLE})?"
)
# A key starts a word, or follows an escape such as \n or %20.
BOUNDARY = r"(?:(?<![A-Za-z0-9])|(?<=\\[nrt])|(?<=%[0-9A-F]{2})|(?<=[0-9\[]m))"
_SAMPLE = r"(?i)x{6}|0{12}|(?:^|[_-])(?:your|placeholder|redacted)"


class Shape:
    """`rest` follows one of the `starts` in what surely is a key.

    `loosely` follows it in what may be one. That is enough for redaction.
    """

    def __init__(self, name: str, starts: str, rest: str, loosely: str = "") -> None:
        self.name, self.starts, self.rest = name, starts.split("|"), rest
        self.loosely = loosely or rest
        self.start = "(?:" + starts.replace(".", r"\.") + ")"


# A JWT is masked, but samples of it are too common for a call to be stopped.
JWT = "JWT"
SHAPES = (
    Shape(
        "PRIVATE_KEY",
        "-----BEGIN ",
        _PEM,
        _PEM_TITLE + r"[\s\S]*?(?:-----END [A-Z ]{0,50}-----|\Z)",
    ),
    Shape("AWS_ACCESS_KEY", "AKIA|ASIA|ABIA|ACCA", r"[0-9A-Z]{16}\b", "[0-9A-Z]{16}"),
    Shape("GITHUB_TOKEN", "ghp_|gho_|ghu_|ghs_|ghr_", _WORD + "{30,}", _WORD + "{20,}"),
    Shape("GITHUB_TOKEN", "ghs_", r"\d+_[\w-]+\.[\w-]+\.[\w-]{20,}"),  # an app's id, and a JWT
    Shape("GITHUB_TOKEN", "github_pat_", r"\w{40,}", r"\w{20,}"),
    Shape("AWS_BEDROCK_KEY", "ABSK", _BASE64 + "{100,}"),
    Shape("AWS_BEDROCK_KEY", "bedrock-api-key-", _BASE64 + "{28,}"),
    Shape(
        "GITLAB_TOKEN",
        "gl",
        r"(?:pat|dt|rt|rtr|ptt|agent|cbt|ft|imt|oas|soat|ffct|wt)-[\w-]{20,}"
        r"(?:\.\w{2}\.\w{9}|\.\w{9})?",
    ),
    Shape("GITLAB_TOKEN", "GR1348941", r"[\w-]{20,}"),
    Shape("SLACK_TOKEN", "xoxe", r"(?:\.xox[bp])?-\d-[\w-]{40,}"),
    Shape("SLACK_TOKEN", "xox", r"[abeoprs]-(?:\d-)?[0-9]{6}[\w-]{10,}", r"[abeprs]-[\w-]{10,}"),
    Shape("SLACK_TOKEN", "xapp-", r"\d-[A-Z0-9]{8,}-[\w-]{20,}"),
    Shape("SLACK_WEBHOOK", "hooks.slack.com/", r"(?:services|workflows|triggers)/T[\w/]{30,}"),
    Shape("DISCORD_WEBHOOK", "api/webhooks/", r"\d{15,}/[\w-]{60,}", r"\d+/[\w-]{20,}"),
    Shape("ANTHROPIC_KEY", "sk-ant-", r"[\w-]{20,}"),
    Shape("OPENROUTER_KEY", "sk-or-v1-", _HEX + "{64}"),
    Shape(
        "OPENAI_KEY",
        "sk-",
        r"(?:(?:proj|svcacct|admin)-[\w-]{20,}|" + _WORD + "{40,})",
        r"[\w-]{20,}",
    ),
    Shape("STRIPE_KEY", "sk_|rk_", "(?:live|prod)_" + _WORD + "{16,}", r"(?:live|test)_\w{16,}"),
    Shape("STRIPE_WEBHOOK_SECRET", "whsec_", _BASE64 + "{32,}"),
    Shape("GOOGLE_API_KEY", "AIza", r"[\w-]{35,}", r"[\w-]{30,}"),
    Shape("GOOGLE_OAUTH_SECRET", "GOCSPX-", r"[\w-]{28}"),
    Shape("GOOGLE_ACCESS_TOKEN", "ya29.", r"[\w.-]{50,}"),
    Shape("NPM_TOKEN", "npm_", _WORD + "{36,}", _WORD + "{30,}"),
    Shape("PYPI_TOKEN", "pypi-", r"AgE[\w-]{40,}", r"[\w-]{40,}"),
    Shape("RUBYGEMS_KEY", "rubygems_", _HEX + "{48}"),
    Shape("DOCKER_TOKEN", "dckr_pat_|dckr_oat_", r"[\w-]{27,}"),
    Shape("HUGGING_FACE_TOKEN", "hf_|api_org_", _WORD + "{34,}", _WORD + "{30,}"),
    Shape("GROQ_KEY", "gsk_", _WORD + "{48,}"),
    Shape("XAI_KEY", "xai-", _WORD + "{70,}"),
    Shape("PERPLEXITY_KEY", "pplx-", _WORD + "{48,}"),
    Shape("REPLICATE_TOKEN", "r8_", _WORD + "{37}"),
    Shape("SENDGRID_KEY", "SG.", r"[\w-]{22}\.[\w-]{43}"),
    Shape("SHOPIFY_TOKEN", "shpat_|shpss_|shpca_|shppa_", "[0-9a-fA-F]{32}"),
    Shape("DIGITALOCEAN_TOKEN", "dop_v1_|doo_v1_|dor_v1_", _HEX + "{64}"),
    Shape("SUPABASE_TOKEN", "sbp_", _HEX + "{40}"),
    Shape("SUPABASE_KEY", "sb_secret_", r"[\w-]{30,}"),
    Shape("VAULT_TOKEN", "hvs.|hvb.|hvr.", r"(?=[\w-]{0,99}\d)[\w-]{24,}"),
    Shape(
        "DOPPLER_TOKEN",
        "dp.",
        r"(?:pt|st|ct|sa|said|scim|audit)\.(?:[\w-]{2,35}\.)?" + _WORD + "{40,}",
    ),
    Shape("LINEAR_KEY", "lin_api_", _WORD + "{40}"),
    Shape("NOTION_TOKEN", "ntn_", _WORD + "{40,}"),
    Shape("ATLASSIAN_TOKEN", "ATATT3", r"[\w=-]{100,}"),
    Shape("SENTRY_TOKEN", "sntry", r"[su]_[\w+/=]{60,}"),
    Shape("DATABRICKS_TOKEN", "dapi", _HEX + r"{32}\b"),
    Shape("AGE_KEY", "AGE-SECRET-KEY-1", "[0-9A-Z]{58}"),
    Shape(JWT, "eyJ", r"(?<![_-]eyJ)[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]{8,}"),
)


def keys_in(text: str, loosely: bool = False) -> Iterator[tuple[int, int, str]]:
    """Where each key starts and ends, and the name of its kind."""
    for shape in SHAPES:
        for start in shape.starts:
            at = text.find(start)
            while at >= 0:
                rest = regex("(?a)" + (shape.loosely if loosely else shape.rest))
                found = regex(BOUNDARY).match(text, at) and rest.match(text, at + len(start))
                end = found.end() if found else at + 1
                if found and (loosely or shape is SHAPES[0] or not _is_sample(text[at:end])):
                    yield at, end, shape.name
                at = text.find(start, end)


def _is_sample(key: str) -> bool:
    return regex(_SAMPLE).search(key) is not None
