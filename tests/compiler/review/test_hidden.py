"""For any plan, the page and the agent's text differ only in whole secrets."""

import random
import re

from hookc_runtime.actions.review_plan.secrets import Hidden
from support import TOKEN

KEY = "-----BEGIN PRIVATE KEY-----\nMIIEvQIBADANBgkqhkiG9w0BAQEFAASC\n-----END PRIVATE KEY-----"
SECRETS = {TOKEN: TOKEN, KEY: KEY}
WORDS = [
    "-----BEGIN RSA PRIVATE KEY-----", "-----END RSA PRIVATE KEY-----", "token: string", "Bearer",
    "authentication", "secret: uint32", 'password: "then force-push it"', "[REDACTED]",
    "[REDACTED 2]", "git push --force", "token:", "2.", "password: argon2id", "secret: deploy/prod-eu1/db.yaml",
    "`sk-learn`", "api_key = os.environ[NAME]",
]  # fmt: skip


def test_any_plan():
    chance = random.Random(29)
    for _ in range(500):
        pieces = chance.choices([*SECRETS, *WORDS], k=chance.randrange(12))
        plan = "".join(piece + chance.choice([", ", ".\n", ";\n\n- "]) for piece in pieces)
        hidden = Hidden(plan, [], [])
        assert hidden.restored(hidden.shown) == plan
        assert hidden.restored("New.\n" + hidden.shown * 2) == "New.\n" + plan * 2
        expected = plan
        for secret in SECRETS.values():
            expected = expected.replace(secret, "[REDACTED]")
        assert re.sub(r"D \d+\]", "D]", hidden.shown) == re.sub(r"D \d+\]", "D]", expected)
