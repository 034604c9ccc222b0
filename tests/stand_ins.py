"""Small generated files under the names of the public ones that the manual's examples use."""

import csv
import gzip
import random

TOPICS = {
    "Action": "fight chase explosion mission agent",
    "Comedy": "joke wedding prank roommate awkward",
    "Drama": "family grief secret struggle memory",
    "Horror": "ghost curse haunted terror night",
}
FEELINGS = {
    "gratitude": "thanks thank grateful appreciate kind",
    "amusement": "lol haha funny hilarious joke",
    "love": "love adore lovely heart sweet",
    "anger": "hate angry stupid awful annoying",
    "neutral": "said table report number today",
}
FILLERS = [
    first + second for first in ("ba", "ko", "mi", "ru", "te") for second in "bdfgklmnprstvz"
]


def documents(topics, count, seed):
    chance = random.Random(seed)
    for _ in range(count):
        tags = chance.sample(sorted(topics), chance.choice([1, 1, 2]))
        words = [word for tag in tags for word in chance.sample(topics[tag].split(), 2)]
        words += chance.sample(FILLERS, 8)
        chance.shuffle(words)
        yield words, tags


def table(path, header, rows):
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([header, *rows])


def enron(folder):
    vocabulary = [*" ".join(TOPICS.values()).split(), *FILLERS, *(f"w{n}" for n in range(110))]
    columns = [*vocabulary, *TOPICS]
    lines = ["@relation enron", *(f"@attribute {name} {{0,1}}" for name in columns), "@data"]
    for words, tags in documents(TOPICS, 300, 1):
        cells = (f"{place} 1" for place, name in enumerate(columns) if name in {*words, *tags})
        lines.append("{" + ",".join(cells) + "}")
    (folder / "enron.arff").write_text("\n".join(lines) + "\n")
    labels = "".join(f'<label name="{name}"/>' for name in TOPICS)
    (folder / "enron.xml").write_text(
        f'<labels xmlns="http://mulan.sourceforge.net/labels">{labels}</labels>'
    )


def pheno(folder):
    chance, leaves = random.Random(2), ["01/01", "01/02", "02/01", "02/02"]
    lines = ["@relation pheno", *(f"@attribute f{n} numeric" for n in range(30))]
    lines += [f"@attribute class hierarchical 01,02,{','.join(leaves)}", "@data"]
    for leaf in chance.choices(range(4), k=200):
        cells = [f"{chance.gauss(2 * (n % 4 == leaf), 1):.2f}" for n in range(30)]
        lines.append(",".join([*cells, leaves[leaf]]))
    (folder / "pheno_FUN.train.arff").write_text("\n".join(lines) + "\n")


def movies(folder):
    header = ["Rank", "Title", "Genre", "Description", "Director", "Actors", "Year"]
    header += ["Runtime (Minutes)", "Rating", "Votes", "Revenue (Millions)", "Metascore"]
    rows = (
        [n, f"Film {n}", ",".join(tags), " ".join(words), f"d{n}", f"a{n}", *range(n, n + 6)]
        for n, (words, tags) in enumerate(documents(TOPICS, 200, 3), 1)
    )
    table(folder / "IMDB-Movie-Data.csv", header, rows)


def goemotions(folder):
    for seed, part in enumerate(("train", "dev", "test")):
        rows = ([" ".join(words), ";".join(tags)] for words, tags in documents(FEELINGS, 300, seed))
        table(folder / f"goemotions-{part}.csv", ["text", "tags"], rows)


def mutagenesis(folder):
    base, rdf = "http://example.org/", "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
    things = "".join(
        f'<Compound rdf:about="{base}c{n}">'
        f'<hasAtom><Atom rdf:about="{base}a{n}"/></hasAtom></Compound>'
        for n in range(20)
    )
    graph = f'<rdf:RDF xmlns="{base}" xmlns:rdf="{rdf}">{things}</rdf:RDF>'
    (folder / "mutagenesis.owl.gz").write_bytes(gzip.compress(graph.encode()))


def _gzipped(path, header, rows):
    with gzip.open(path, "wt", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([header, *rows])


def pbmc3k(folder):
    chance, types, genes = random.Random(4), range(8), range(40)
    rows = (
        [chance.randint(1, 9) * (chance.random() < (0.8 if n % 16 == own else 0.1)) for n in genes]
        + [int(other == own) for other in types]
        for own in chance.choices(types, k=240)
    )
    header = [*(f"gene{n}" for n in genes), *(f"type{n}" for n in types)]
    _gzipped(folder / "pbmc3k.csv.gz", header, rows)


def thyroid(folder):
    chance, tests = random.Random(5), ["age", "TSH", "T3", "TT4", "T4U"]
    patients = ([chance.randint(1, 99) for _ in tests] for _ in range(120))
    rows = (
        [*own, chance.randint(0, 1), *(int(own[n % 5] > 60 + n) for n in range(18))]
        for own in patients
    )
    header = [*tests, "on_thyroxine", *(f"dx{n}" for n in range(18))]
    _gzipped(folder / "thyroid.csv.gz", header, rows)


def write(folder):
    for make in enron, pheno, movies, goemotions, mutagenesis, pbmc3k, thyroid:
        make(folder)
