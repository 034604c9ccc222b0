"""Lists what the manual shows of the interface. Run this file to print the recorded list."""

import inspect
import re
import subprocess
import sys
from pathlib import Path

import mlfs_weka as mw
from mlfs_weka._cli import _COMMANDS

ROOT = Path(__file__).parent.parent
COMMANDS = tuple(_COMMANDS)


def python_names():
    for name in mw.__all__:
        own = getattr(mw, name)
        yield name
        # Users are given results, and never make one.
        yield from () if name in ("Study", "Comparison") else _arguments(name, own)
        if inspect.isclass(own):
            yield from _members(name, own)


def _members(owner, kind):
    ours = [base for base in kind.__mro__ if base.__module__.startswith("mlfs_")]
    parameters = {line.split("(")[1].split("=")[0] for line in _arguments(owner, kind)}
    for name in {name for base in ours for name in vars(base)} - parameters:
        if not name.startswith("_"):
            yield f"{owner}.{name}"
            yield from _arguments(f"{owner}.{name}", getattr(kind, name))


def _arguments(name, own):
    called = own.__init__ if inspect.isclass(own) else inspect.unwrap(own)
    if not (inspect.isfunction(called) or inspect.ismethod(own)):
        return
    parameters = [p for p in inspect.signature(own).parameters.values() if p.name != "self"]
    for place, p in enumerate(parameters, 1):
        stars = {p.VAR_POSITIONAL: "*", p.VAR_KEYWORD: "**"}.get(p.kind, "")
        default = "" if p.default is p.empty else f"={p.default!r}"
        position = f" at {place}" if p.kind is p.POSITIONAL_OR_KEYWORD else ""
        yield f"{name}({stars}{p.name}{default}){position}"


def flags():
    code = (
        f"from mlfs_weka._cli import main\nfor c in {COMMANDS}: print('#', c); main([c, '--help'])"
    )
    pages = subprocess.check_output([sys.executable, "-c", code], encoding="utf-8")
    for page in re.split(r"^# ", pages, flags=re.MULTILINE)[1:]:
        for declared in re.findall(r"^ {2,6}(-\S+(?:, -\S+)?)", page, flags=re.MULTILINE):
            for flag in re.findall(r"(?:^| )(--?[a-z][a-z0-9-]*)", declared):
                yield f"mlfs {page.split()[0]} {flag}"


def offered():
    return {*python_names(), *flags()}


def shown(lines):
    """Those of the lines whose every name stands in the code of the manual."""
    pages = [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]
    texts = [page.read_text(encoding="utf-8") for page in pages if page.stem != "contributing"]
    code = " ".join(
        found for text in texts for found in re.findall(r"```.*?```|`[^`]+`", text, re.DOTALL)
    )
    words = {*re.findall(r"\w+", code), *re.findall(r"(?<![\w-])--?[a-z][a-z0-9-]*", code)}
    named = {line: re.findall(r"[\w-]+", re.split(r"[=)]", line)[0]) for line in lines}
    return {line for line, names in named.items() if words.issuperset(names)}


if __name__ == "__main__":
    print(*sorted(shown(offered())), sep="\n")
