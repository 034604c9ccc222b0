"""Fills the HTML templates. Every value is escaped unless a template says otherwise."""

from functools import cache
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from mlfs_weka._study.report import citations
from mlfs_weka._study.report.table import percent


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"percent": percent, "count": lambda number: f"{round(number):,}"}
    environment.filters["cited"] = citations.as_text
    return environment


def compile_ahead() -> None:
    for name in _environment().list_templates(["html", "css"]):
        _environment().get_template(name)


def render(**values: Any) -> str:
    return _environment().get_template("report.html").render(values)
