"""Fills this package's templates."""

import json
from pathlib import Path

import jinja2


def fill(name: str, **values: object) -> str:
    # [[ ]] keeps the templates clear of hookc's own {{ }} and of the shell's ${#…}.
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent / "templates"),
        variable_start_string="[[",
        variable_end_string="]]",
        comment_start_string="[#",
        comment_end_string="#]",
        trim_blocks=True,
        keep_trailing_newline=True,
        undefined=jinja2.StrictUndefined,
    )
    environment.filters["json"] = json.dumps
    return environment.get_template(name).render(values)
