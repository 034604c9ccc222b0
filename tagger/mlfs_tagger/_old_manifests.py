"""Turns the manifest of format 1 or 2 into that of format 3: the twin of ``OldManifests``."""

from typing import Any

import numpy as np


def migrate(manifest: dict[str, Any]) -> None:
    scores, options = manifest.pop("predictor"), manifest["options"]
    manifest["features"] = {
        "input": manifest.get("input"),
        "weighting": scores.get("weighting"),
    }
    nodes = scores.get("nodes", [])
    rule = {
        "kind": "thresholds",
        "thresholds": [_calibrated_threshold(node) for node in nodes],
        "ranks_by_confidence": True,
    }
    (decide,) = options.get("decide", ["threshold"])
    if "counter" in manifest:
        rule.update(kind="metalabeler", counter=manifest["counter"])
    elif decide.startswith("top:"):
        rule.update(kind="top", count=int(decide.removeprefix("top:")))
    misleading = options.get("balanced") == ["true"] or options.get("learner") == ["linear-svm"]
    scores.update(
        competition=scores.get("rivalry"),
        passed_from=rule["thresholds"],
        probabilities=not misleading or any("scaling" in node for node in nodes),
    )
    manifest.update(scores=scores, rule=rule)


def _calibrated_threshold(node: dict[str, Any]) -> float:
    own = np.float64(node["threshold"])
    if "scaling" not in node or own > 1:
        return float(own)
    slope, intercept = node["scaling"]
    with np.errstate(all="ignore"):
        return float(1 / (1 + np.exp(-(slope * np.log(own / (1 - own)) + intercept))))
