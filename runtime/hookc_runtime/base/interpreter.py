"""Whether this interpreter's private modules may be used. They start faster than the public ones.

They change without notice, so they are used only on the versions that hookc's CI runs. Anywhere
else the runtime takes the public modules, and is merely slower.
"""

import sys

TESTED = ((3, 9), (3, 10), (3, 11), (3, 12), (3, 13), (3, 14), (3, 15))
HAS_INTERNALS = (
    sys.implementation.name == "cpython"
    and sys.version_info[:2] in TESTED
    and sys.version_info[3] == "final"
    and "hookc_public" not in sys._xoptions  # the launcher's HOOKC_NO_INTERNALS
)
