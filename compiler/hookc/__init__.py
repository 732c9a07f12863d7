"""Hooks as code for coding agents. The command line is public; these modules are not."""

import functools

from hookc_runtime.shell.programs import built_in

__version__ = "0.4.0"


def _catalogue() -> dict[str, str]:
    from hookc.language.catalogue import built_in_texts

    return built_in_texts()


built_in.supply = functools.cache(_catalogue)
