"""``python -m benchmarks [NAME ...]`` runs the named benchmarks, or all of them."""

import importlib
import sys
import warnings
from pathlib import Path

from mlfs_weka import NoticeWarning


def main(names: list[str]) -> int:
    known = sorted(path.stem for path in Path(__file__).parent.glob("[!_]*.py"))
    if unknown := set(names) - set(known):
        sys.exit(f"No benchmark {', '.join(sorted(unknown))}. Choose from {', '.join(known)}.")
    warnings.simplefilter("ignore", NoticeWarning)
    missed = 0
    for name in names or known:
        print(f"# {name}", flush=True)
        for figure in importlib.import_module(f"benchmarks.{name}").run():
            print(figure, flush=True)
            missed += not figure.met
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
