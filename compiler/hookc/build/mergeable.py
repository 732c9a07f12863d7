"""Generated files with one line for each rule, laid out so that two branches' changes merge."""

import zlib

_SLOTS = 32


def in_slots(lines: dict[str, str]) -> str:
    """Each line goes by its name to one of a fixed number of slots, with blank lines between.

    So two new lines are seldom neighbours, which git would call a conflict. For when they are,
    .gitattributes says to keep both.
    """
    slots: list[list[str]] = [[] for _ in range(_SLOTS)]
    for name in sorted(lines):
        slots[zlib.crc32(name.encode(errors="replace")) % _SLOTS].append(lines[name] + "\n")
    return "\n".join("".join(slot) for slot in slots)
