"""Model files with random numbers, written from the format's description, and rows for them."""

import hashlib
import json
import zipfile

import numpy as np

WORDS = ["honey", "lemon", "salt", "honey lemon", "!", "hon*", "*mon", "蜂蜜"]
COLUMNS = [
    {"names": ["size", "count"]},
    {"names": ["fresh"], "values": ["0", "1"]},
    {"names": ["sold"], "values": ["no", "yes"]},
    {"names": ["colour"], "values": ["red", "green", "blue"]},
    *(
        {
            "names": [f"{text}:{word}" for word in WORDS],
            "values": ["0", "1"],
            "text_column": text,
            "tokenizer": 2,
        }
        for text in ("title", "body")
    ),
]
VALUE_COUNTS = [len(run.get("values", ())) for run in COLUMNS for _ in run["names"]]
LABELS = 7


def write_zip(path, entries):
    sums = "".join(f"{hashlib.sha256(v).hexdigest()}  {name}\n" for name, v in entries.items())
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as file:
        for name, content in {**entries, "SHA256SUMS": sums}.items():
            file.writestr(name, content)


def random_model(path, draw, shape, decide, weighting):
    """Write a model whose ``shape`` is flat, rivals or chain, or for a DAG capped or product."""
    entries = {}
    order = draw.permutation(LABELS).tolist()
    parents = {label: [] for label in order}
    if shape in ("capped", "product"):
        for place, label in enumerate(order[2:], 2):
            parents[label] = sorted(set(draw.choice(order[:place], 2).tolist()))
    manifest = {
        "format": 2,
        "versions": {"mlfs_weka": "0", "weka": "0"},
        "provenance": {"data": "random", "rows": 1},
        "options": {"decide": [decide], "text": ["title", "body"]},
        "columns": COLUMNS,
        "hierarchy": [{"name": f"y{n}", "parents": parents[n]} for n in range(LABELS)],
        "predictor": _part("nodes", order, shape, weighting, draw, entries),
    }
    if decide == "metalabeler":
        manifest["counter"] = _part("counter", [0, 1, 2], "flat", weighting, draw, entries)
    write_zip(path, {"manifest.json": json.dumps(manifest).encode(), **entries})


def _part(folder, order, shape, weighting, draw, entries):
    width = len(VALUE_COUNTS)
    whole = {"sizes": [], "features": [], "widths": []}
    real = {"scores": [], "biases": [], "weights": [], "missing": [], "knots": []}
    nodes = []
    for label in range(len(order)):
        if draw.random() < 0.15:
            nodes.append({"kind": "constant", "threshold": 0.5})
            whole["sizes"].append(0)
            real["biases"].append(draw.integers(2))
            continue
        threshold = draw.choice([0.5, draw.random(), draw.random(), draw.integers(2)])
        nodes.append({"kind": "linear", "threshold": threshold, "learner": "logistic"})
        if draw.random() < 0.8:
            nodes[-1]["scaling"] = [draw.uniform(0.5, 2), draw.normal()]
        links = [width + n for n in order[: order.index(label)]] if shape == "chain" else []
        features = draw.permutation([*range(width), *links])[: draw.integers(15)]
        whole["sizes"].append(len(features))
        real["biases"].append(draw.normal())
        for feature in features:
            values = VALUE_COUNTS[feature] if feature < width else 2
            weights = draw.normal(size=values if values > 2 else 1)
            if values > 2:
                weights[0] = 0
            elif feature == 0 and draw.random() < 0.7:
                knots = np.sort(draw.normal(size=draw.integers(2, 6)))
                weights = draw.normal(size=len(knots))
                weights -= np.interp(0, knots, weights)
                real["knots"] += knots.tolist()
            whole["features"].append(feature)
            whole["widths"].append(len(weights))
            real["weights"] += weights.tolist()
            real["scores"].append(1)
            real["missing"].append(draw.normal())
    for arrays, suffix, layout in (whole, "i32", "<i4"), (real, "f64", "<f8"):
        for name, numbers in arrays.items():
            entries[f"{folder}/{name}.{suffix}"] = np.array(numbers, layout).tobytes()
    hierarchical = shape in ("capped", "product")
    part = {"kind": "nodes", "hierarchical": hierarchical, "multiplies": shape == "product"}
    if shape == "chain":
        part["chain"] = order
    if shape == "rivals":
        part["rivalry"] = {"strength": 1.5, "usual": 0.2}
    if weighting:
        idf = [0, 1.3, 1.1, 0, 0, *draw.uniform(1, 2, width - 5)]
        stored = {"idf": idf, "length": draw.choice([0, 2.5]), "power": 0.4, "usual": 3}
        part["weighting"] = f"{folder}/{weighting}.json"
        entries[part["weighting"]] = json.dumps(stored).encode()
    return part | {"nodes": nodes}


def random_rows(draw, count):
    def one_of(*choices):
        return choices[draw.integers(len(choices))]

    def text():
        return " ".join(draw.choice(["Honey", "lemon", "salt!", "加蜂蜜", "x"], draw.integers(5)))

    return [
        {
            "size": one_of(None, 0, draw.normal(), draw.normal(), draw.normal()),
            "count": one_of(None, 0, 1, 3),
            "fresh": one_of(None, 0, 1, True, 2),
            "sold": one_of(None, "no", "yes", "YES"),
            "colour": one_of(None, "red", "green", "blue"),
            "title": text(),
            "body": one_of(None, text(), text(), text()),
        }
        for _ in range(count)
    ]
