"""What all of ``mlfs``'s commands share."""

import subprocess
import sys

import pytest

from mlfs_weka import _bridge
from mlfs_weka._cli import main

COMMANDS = [
    "info",
    "select",
    "evaluate",
    "train",
    "decide",
    "predict",
    "compare",
    "run",
    "report",
    "convert",
]


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_is_listed_and_has_help(command, capfd):
    assert main(["--help"]) == 0
    assert f"\n  {command} " in capfd.readouterr().out
    assert main([command, "--help"]) == 0
    shown = capfd.readouterr().out
    assert f"mlfs {command}" in shown and "--quiet" in shown and "--debug" in shown


def test_compare_offers_every_option_but_the_scope(capfd):
    main(["compare", "--help"])
    words = capfd.readouterr().out.split()
    absent = [o["name"] for o in _bridge.option_table() if f"--{o['name']}" not in words]
    # A baseline has no local scope to compare, so ML-kNN's option has no use here.
    assert absent == ["k", "scope", "neighbours"] and "-k" in words


@pytest.mark.parametrize(
    ("words", "advice"),
    [
        ([], "Start with one of"),
        (["compar"], "Did you mean 'compare'"),
        (["run"], "STUDY.toml"),
        (["run", "a.toml", "b.toml"], "extra argument b.toml"),
        (["report", "absent"], "Give the output folder"),
    ],
)
def test_bad_usage_exits_2(words, advice, capfd):
    assert main(words) == 2
    out, err = capfd.readouterr()
    assert out == "" and advice in err and "Traceback" not in err


def test_debug_shows_the_trace(capfd):
    assert main(["report", "absent", "--debug"]) == 2
    assert "Traceback" in capfd.readouterr().err


def test_commands_start_without_the_heavy_libraries():
    code = "import sys, mlfs_weka._cli, mlfs_weka._study._commands; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"pandas", "sklearn", "scipy", "matplotlib", "distributed"} & set(loaded)
