"""What has been released keeps working."""

import doctest
import inspect
import pickle
from pathlib import Path

import public_surface
import pytest

import mlfs_weka as mw

HERE = Path(__file__).parent


def test_what_the_manual_shows_is_recorded_and_still_there():
    recorded = set((HERE / "public_surface.txt").read_text(encoding="utf-8").splitlines())
    offered = public_surface.offered()
    assert not recorded - offered, "Scripts that follow the manual rely on these."
    assert recorded == public_surface.shown(offered), (
        "The manual has changed. Run: python tests/public_surface.py > tests/public_surface.txt"
    )


@pytest.mark.parametrize("file", sorted(HERE.glob("released/*.pickle")), ids=lambda file: file.stem)
def test_released_pickles_give_the_same_results(file):
    stored = pickle.loads(file.read_bytes())
    data = stored["data"]
    assert (len(data), data.hierarchy, stored["problem"].label) == (40, {"q": ["p"]}, "p")
    for model, predicted in stored["models"]:
        assert model.predict(data.X).tolist() == predicted
        assert len(model.selected_features_)
        assert model.get_params()["k"] == 2
        assert type(model).__name__ in repr(model)
    selector, kept = stored["selector"]
    assert selector.transform(data).tolist() == kept


def test_every_public_name_has_a_docstring_whose_examples_hold():
    runner = doctest.DocTestRunner()
    for name in mw.__all__:
        own = getattr(mw, name)
        assert own.__doc__, name
        members = inspect.getmembers(own) if inspect.isclass(own) else []
        for member, value in members:
            is_ours = getattr(getattr(value, "fget", value), "__module__", "") or ""
            if is_ours.startswith("mlfs_") and not member.startswith("_"):
                assert inspect.getdoc(value), f"{name}.{member}"
        if "._study" not in own.__module__:
            for example in doctest.DocTestFinder().find(own):
                runner.run(example)
    assert runner.tries and not runner.failures
