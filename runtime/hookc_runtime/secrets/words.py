"""Whether a value is made of words, as settings are, or of chance, as keys are."""

from __future__ import annotations

from hookc_runtime.base.regex import regex

_RUNS = r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+"
_SHORT = 5  # a piece of up to so many characters tells nothing, as x86 or 70b
_LONGEST_WORD = 20


def is_wordy(value: str) -> bool:
    """As `x86_64-unknown-linux-gnu`, `accounts.CustomUser` and `gpt-4o-2024-08-06`."""
    pieces = regex(r"[^\W_]+").findall(value)
    telling = [piece for piece in pieces if len(piece) > _SHORT]
    if telling:
        return all(map(_is_words, telling))
    return sum(not (one.isalpha() or one.isdigit()) for one in pieces) < 3 and not looks_random(
        "".join(pieces) if any(one != one.lower() for one in pieces) else ""
    )


def _is_words(piece: str) -> bool:
    runs = regex(_RUNS).findall(piece)
    words = [run for run in runs if not run.isdigit()]
    if not words:
        return len(piece) <= 14 or not piece.isascii()
    if len(runs) - len(words) > 1 + len(piece) // 16 or regex("[0-9a-f]{8,}$").match(piece):
        return False
    if sum(map(len, words)) < 3 * len(words) or max(map(len, words)) > _LONGEST_WORD:
        return len(words) == 1 and len(words[0]) < 3  # as v20240101
    if len(piece) >= 14 and not _has_a_language_s_letters("".join(words).lower()):
        return False
    if len(piece) >= 16 and piece.islower() and regex(r"\d[a-z]").search(piece):
        return False
    return not any(regex("(?i)[^aeiouy]{6}|q[^ul]").search(word) for word in words)


def _has_a_language_s_letters(letters: str) -> bool:
    vowels, rare = (sum(map(letters.count, kind)) for kind in ("aeiouy", "jkqvwxyz"))
    return vowels >= 0.26 * len(letters) and rare <= 0.17 * len(letters)


def looks_random(value: str) -> bool:
    """Long, and changing between small letters, capitals and digits more often than words do."""
    runs = regex(r"[A-Z]?[a-z]+|[A-Z]+|\d+").findall(value)
    return len(value) >= 16 and " " not in value and sum(map(len, runs)) < 3.2 * len(runs)
