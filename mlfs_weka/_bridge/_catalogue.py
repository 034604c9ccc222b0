"""What the core offers: its measures, its scorers, and the Weka classes that it can see."""

import json
from pathlib import Path
from typing import Any

import jpype

from mlfs_weka._bridge._java import calls_java, java


@calls_java
def measures() -> list[tuple[str, str, bool]]:
    """Return each measure's name, its title, and whether higher is better."""
    return [tuple(measure) for measure in json.loads(str(java("Folds").measures()))]


@calls_java
def scorer_facts(text: str) -> dict[str, Any]:
    """Return a scorer's ``title``, and whether it is ``global``."""
    return json.loads(str(java("Folds").scorer(text)))


@calls_java
def code_files(class_name: str) -> list[Path]:
    """Return the files that hold a class's code: all jars of its Weka package, if it is in one.

    There are none for a class of Weka's or Java's own, and for a name that is no class.
    """
    try:
        found = java("weka.core.WekaPackageClassLoaderManager").forName(class_name, False)
    except jpype.JClass("java.lang.ClassNotFoundException"):
        return []
    place = _place_of(found)
    if place in (None, _place_of(java("weka.core.Version").class_)):
        return []
    packages = Path(str(java("weka.core.WekaPackageManager").PACKAGES_DIR)).resolve()
    if place.is_relative_to(packages):
        return sorted((packages / place.relative_to(packages).parts[0]).rglob("*.jar"))
    if place.is_dir():
        return sorted(place.joinpath(*class_name.split(".")[:-1]).rglob("*.class"))
    return [place]


def _place_of(loaded: Any) -> Any:
    source = loaded.getProtectionDomain().getCodeSource()
    return source and Path(str(java("java.io.File")(source.getLocation().toURI()))).resolve()
