"""The zip in a real Weka: installed into an empty WEKA_HOME, and used through its buttons."""

import bz2
import csv
import io
import json
import random
import re
import shlex
import shutil
import subprocess
import time
import zipfile
from contextlib import closing

import pytest
from matplotlib.image import imread
from remote_weka import CLI_JAR, KIT, PACKAGE, PATIENCE_SECONDS, Explorer, Weka
from sklearn.metrics import roc_auc_score

VERSIONS = ["3.9.7", "3.8.7"]
MARKUP = "<html><b>bold"
LABELS = ["fruit", "citrus", MARKUP]
FILTER = "weka.filters.supervised.attribute.MultiLabelSelection"

needs_display = pytest.mark.skipif(not shutil.which("xvfb-run"), reason="xvfb-run is not installed")
on_both = pytest.mark.parametrize("version", VERSIONS)


def arff(relation, rows=90, seed=1):
    """Twelve numeric features, the first three of which tell one label each, then the labels."""
    draw = random.Random(seed)
    lines = [f"@relation '{relation}'"]
    lines += [f"@attribute '{name}' numeric" for name in ["f0", "f1", "<html><i>f2"]]
    lines += [f"@attribute f{i} numeric" for i in range(3, 12)]
    lines += [f"@attribute '{name}' {{0,1}}" for name in LABELS]
    lines.append("@data")
    for _ in range(rows):
        fruit = draw.random() < 0.6
        labels = [fruit, fruit and draw.random() < 0.5, draw.random() < 0.4]
        # So small that a file with Weka's usual six decimals would lose them.
        features = [1e-5 * draw.gauss(2 * shift, 1) for shift in labels + [0] * 9]
        lines.append(",".join([*map(repr, features), *(str(int(label)) for label in labels)]))
    return "\n".join(lines) + "\n"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("it's data")
    (folder / "meka.arff").write_text(arff("shop: -C -3"))
    (folder / "held-out.arff").write_text(arff("shop: -C -3", rows=40, seed=2))
    (folder / "undeclared.arff").write_text(arff("shop"))
    (folder / "tree.arff").write_text(arff("shop"))
    (folder / "tree.xml").write_text(
        '<labels><label name="fruit"><label name="citrus"/></label>'
        '<label name="&lt;html>&lt;b>bold"/></labels>'
    )
    (folder / "packed.arff.bz2").write_bytes(bz2.compress(arff("shop: -C -3").encode()))
    (folder / "short.arff").write_text(arff("shop: -C -3") + "1,2\n")
    return folder


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    assert KIT.exists(), "Build it first: python scripts/gradle.py wekaTestKit"
    wekas = {version: Weka(version, tmp_path_factory.mktemp(version)) for version in VERSIONS}
    for weka in wekas.values():
        weka.install(PACKAGE)
    return wekas


@pytest.fixture(scope="module")
def explorers(installed):
    """Starting Weka is the slow part, so the tests share one Explorer for each version."""
    started = {}
    yield started
    for explorer in started.values():
        explorer.close()


@pytest.fixture
def version():
    return VERSIONS[0]


@pytest.fixture
def tab(version, installed, explorers):
    if version not in explorers:
        explorers[version] = Explorer(installed[version])
    explorer = explorers[version]
    explorer.do("tab", "Multi-label")
    explorer.do("set", "method", "(default)")
    explorer.press("infogain", "Cross-validation")
    explorer.do("set", "learner-names", "logistic")
    explorer.do("set", "scope", "local")
    explorer.do("set", "k", "3")
    return explorer


def jar(*arguments):
    command = ["java", "-XX:TieredStopAtLevel=1", "-jar", CLI_JAR, *arguments]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def copied_arguments(tab, command="evaluate"):
    tab.wait_for_status("Copied")
    words = shlex.split(tab.do("clipboard"))
    assert words[:4] == ["java", "-jar", "mlfs-weka-cli.jar", command]
    return words[3:]


def assert_jar_prints(output, arguments):
    """Every line of the jar's measures and of its table by label is in the tab's output."""
    printed = [line for line in jar(*arguments, "--per-label").splitlines() if "A fit" not in line]
    assert any(line.startswith("micro_f1 ") for line in printed)
    assert [line for line in printed if line not in output.splitlines()] == []


def run_and_compare(tab):
    output = tab.start()
    tab.press("Copy command line")
    arguments = copied_arguments(tab)
    assert_jar_prints(output, arguments)
    return output, arguments


def load_in_preprocess(tab, path):
    # A file of the tab's own first, so that the summary shows when the new data has arrived.
    tab.open(path)
    tab.do("tab", "Preprocess")
    tab.choose_file("Open file...", path)
    tab.do("tab", "Multi-label")
    return tab.summary("Preprocess tab")


@on_both
def test_the_filter_runs_from_wekas_command_line(version, installed, folder):
    # A short name works only if Weka's class discovery finds the filter.
    arguments = ["weka.Run", ".MultiLabelSelection", "-k", "2", "-i", folder / "meka.arff"]
    header = installed[version].run(*arguments).stdout.split("@data")[0]

    selected = jar(
        "select", folder / "meka.arff", "-k", "2", "--scope", "global", "--format", "csv"
    )
    features = {row["feature"] for row in csv.DictReader(io.StringIO(selected))}
    names = re.findall(r"@attribute (\S+)", header)
    assert (set(names[:2]), names[2:]) == (features, LABELS)
    assert "@relation 'shop: -C -3'" in header


@needs_display
@on_both
def test_libsvm_and_chi_squared_give_the_jars_figures(tab, version, folder):
    assert "90 rows, 12 features, 3 labels" in tab.open(folder / "packed.arff.bz2")
    tab.do("set", "scorer", "weka.attributeSelection.ChiSquaredAttributeEval -M")
    tab.do("set", "learner", "weka.classifiers.functions.LibSVM -Z -C 2")

    output, arguments = run_and_compare(tab)

    # Maven's 3.8.7 calls itself 3.8.8-SNAPSHOT.
    assert f"on Weka {version[:4]}" in output
    assert "-C 2.0" in arguments[arguments.index("--learner") + 1]
    assert "ChiSquared" in arguments[arguments.index("--scorer") + 1]


@needs_display
@on_both
def test_a_hierarchy_from_the_preprocess_tab(tab, folder):
    assert "3 labels in a tree" in load_in_preprocess(tab, folder / "tree.arff")
    tab.do("set", "learner", "weka.classifiers.trees.J48")

    output, arguments = run_and_compare(tab)

    assert arguments[1] == str(folder / "tree.arff")
    assert "hierarchical_f1" in output
    tab.do("tab", "Features")
    assert tab.do("read", "labels").splitlines() == ["(global set)", "fruit", "  citrus", MARKUP]
    tab.do("set", "labels", 3)
    assert tab.do("read", "features").startswith("1\t<html><i>f2\t")
    assert tab.do("markup") == "0"


@needs_display
def test_filtered_data_is_saved_before_a_command_names_it(tab, folder, tmp_path):
    load_in_preprocess(tab, folder / "meka.arff")
    tab.do("tab", "Preprocess")
    tab.do("set", "weka.gui.PropertyPanel", f"{FILTER} -k 6")
    tab.press("Apply")
    tab.do("tab", "Multi-label")
    tab.until(lambda text: "6 features, 3 labels" in text, "read", "data")

    output = tab.start()
    assert "java -jar" not in output
    tab.press("Copy command line")
    assert "Save that data" in tab.dismiss("Copy command line")
    tab.do("file", tmp_path / "filtered.arff")

    arguments = copied_arguments(tab)
    assert arguments[1] == str(tmp_path / "filtered.arff")
    assert_jar_prints(output, arguments)


@needs_display
def test_a_chain_on_a_test_set_is_saved_as_the_jar_would(tab, folder, tmp_path):
    tab.open(folder / "meka.arff")
    tab.do("set", "method", "chain")
    tab.do("set", "order", "frequency")
    tab.choose_file("Set...", folder / "held-out.arff")
    tab.press("More options...", "balanced")
    tab.do("set", "decide", "top:2")
    tab.press("OK")

    output, arguments = run_and_compare(tab)
    tab.choose_file("Save predictions...", tmp_path / "tab.csv")
    tab.wait_for_status(f"Saved {tmp_path / 'tab.csv'}")
    tab.choose_file("Save model...", tmp_path / "tab.mlfs")
    tab.wait_for_status(f"Saved {tmp_path / 'tab.mlfs'}")
    tab.press("More options (2 set)...", "balanced")
    tab.do("set", "decide", "threshold")
    tab.press("OK")

    assert "Measured on 40 test rows" in output
    assert {"chain", "frequency", "--balanced", "top:2"} <= set(arguments)
    predicted = jar("predict", folder / "held-out.arff", "--model", tmp_path / "tab.mlfs")
    assert predicted == (tmp_path / "tab.csv").read_text()


@needs_display
def test_auto_shows_what_each_label_chose(tab, folder):
    tab.open(folder / "meka.arff")
    tab.press("auto")
    tab.until("true".__eq__, "enabled", "optimize")
    tab.do("set", "optimize", "macro_f1")

    output, arguments = run_and_compare(tab)
    tab.press("auto")

    chosen = jar("select", *arguments[1:]).split("\n\n")[1]
    assert "threshold" in chosen
    assert chosen in output
    assert "macro_f1" in arguments
    tab.do("tab", "Features")
    assert "Tuning chose logistic" in tab.do("message")


@needs_display
def test_with_nothing_chosen_the_model_tunes_itself(tab, folder):
    tab.open(folder / "meka.arff")
    tab.press("self-tuned")
    tab.do("set", "k", "")

    output, arguments = run_and_compare(tab)

    assert "tuned for micro_f1" in output
    assert not {"-k", "--learner", "--auto"} & set(arguments)


@needs_display
def test_a_baseline_runs_on_the_global_set(tab, folder):
    tab.open(folder / "meka.arff")
    tab.do("set", "learner", "weka.classifiers.trees.J48")
    tab.do("set", "method", "mlknn")

    run_and_compare(tab)

    assert tab.results()[-1].endswith("mlknn, global 3")


@needs_display
def test_a_point_of_the_plot_is_the_jars_figure(tab, folder):
    tab.open(folder / "meka.arff")
    tab.start()
    tab.do("tab", "Local against global")
    tab.do("set", "grid", "50%, 1")
    tab.press("Plot")
    tab.do("read", "plot")
    tab.do("tab", "Measures")

    local, shared = re.search(r"micro_f1 +1 +(\S+) +(\S+)", tab.do("read", "output")).groups()
    plain = "-k", "1", "--scope", "global", "--learner", "logistic"
    printed = jar("evaluate", folder / "meka.arff", *plain, "--format", "json")
    assert shared == f"{json.loads(printed)['measures']['micro_f1']['mean']:.4f}"
    assert float(local) > float(shared)


@needs_display
def test_the_plot_is_saved_as_a_picture(tab, folder, tmp_path):
    tab.open(folder / "meka.arff")
    tab.start()
    tab.do("tab", "Local against global")
    tab.do("set", "grid", "1,2")
    tab.press("Plot")
    tab.do("read", "plot")
    tab.do("set", "measure", "one_error")
    tab.choose_file("Save plot...", tmp_path / "plot.png")
    tab.wait_for_status(f"Saved {tmp_path / 'plot.png'}")

    colours = (imread(tmp_path / "plot.png")[..., :3] * 255).round().reshape(-1, 3).tolist()
    assert [0x00, 0x72, 0xB2] in colours
    assert [0xD5, 0x5E, 0x00] in colours


@needs_display
def test_a_global_ranker_and_a_budget_give_the_jars_figures(tab, folder):
    tab.open(folder / "meka.arff")
    tab.do("set", "scorer-names", "scls")
    output, arguments = run_and_compare(tab)
    assert "global, k = 3, by scls" in output
    assert tab.do("enabled", "scope") == "false"

    tab.do("set", "budget", "2")
    tab.until("false".__eq__, "enabled", "k")
    output, arguments = run_and_compare(tab)
    tab.do("set", "budget", "")
    assert arguments[2:4] == ["--budget", "2"]
    assert "What each label chose" in output

    tab.do("set", "columns", "1")
    tab.until("true".__eq__, "enabled", "k")
    output, arguments = run_and_compare(tab)
    tab.do("set", "columns", "")
    assert "--columns 1" in " ".join(arguments)
    assert "The panel has 1 column." in output


@needs_display
def test_reading_options_give_the_jars_figures(tab, tmp_path):
    topics = ["fruit", "ball", "fruit/ball"]
    rows = [f"a note on {topics[row % 3].replace('/', ' ')},{topics[row % 3]}" for row in range(30)]
    (tmp_path / "notes.csv").write_text("\n".join(["note,tags", *rows]) + "\n")
    tab.open(tmp_path / "notes.csv")
    tab.press("Reading options...")
    for option, value in {"label-list": "tags", "tag-separator": "/", "text": "note"}.items():
        tab.do("set", option, value)
    tab.press("OK")
    tab.until(lambda text: "2 labels" in text, "read", "data")

    _, arguments = run_and_compare(tab)

    assert {"--label-list", "--tag-separator", "--text"} <= set(arguments)


def label_window(tab, button, *question):
    tab.press(button)
    answer = tab.do(*question)
    tab.do("close")
    return answer


@needs_display
@on_both
def test_a_labels_tree_and_curve_open_in_wekas_viewers(tab, folder, tmp_path):
    tab.open(folder / "meka.arff")
    tab.do("set", "learner-names", "j48")
    tab.start()
    tab.do("menu", "results")
    tab.choose_file("Save probabilities...", tmp_path / "p.csv")
    tab.wait_for_status(f"Saved {tmp_path / 'p.csv'}")
    tab.do("tab", "Features")

    text = label_window(tab, "Show model", "read", "model")
    label_window(tab, "Visualize tree", "read", "weka.gui.treevisualizer.TreeVisualizer")
    area = label_window(tab, "Threshold curve", "curve")

    assert "Model of fruit" in text
    assert "J48 pruned tree" in text
    rows = (folder / "meka.arff").read_text().split("@data\n")[1].splitlines()
    truth = [int(row.split(",")[12]) for row in rows]
    with (tmp_path / "p.csv").open() as saved:
        confidences = [float(row["fruit"]) for row in csv.DictReader(saved)]
    assert f"{roc_auc_score(truth, confidences):.4f}" in area


@needs_display
def test_select_lists_and_saves_what_the_command_finds(tab, folder, tmp_path):
    tab.open(folder / "meka.arff")
    tab.do("set", "k", "")
    output = tab.start("Select")
    tab.press("Copy command line")
    arguments = copied_arguments(tab, "select")
    assert "certainty" in output
    assert jar(*arguments) in output
    tab.do("tab", "Features")
    for button, name in ("Save lists...", "lists.csv"), ("Save heat map...", "map.html"):
        tab.choose_file(button, tmp_path / name)
        tab.wait_for_status(f"Saved {tmp_path / name}")

    lists = jar(*arguments, "--format", "csv", "--report", tmp_path / "page.html")
    assert (tmp_path / "lists.csv").read_text() == lists
    assert (tmp_path / "map.html").read_bytes() == (tmp_path / "page.html").read_bytes()
    assert tab.do("enabled", "Save model...") == "false"


@needs_display
def test_a_saved_model_is_shown_measured_and_used(tab, folder, tmp_path):
    model, held_out = tmp_path / "shop.mlfs", folder / "held-out.arff"
    jar("train", folder / "meka.arff", "-k", "2", "--learner", "logistic", "--model", model)
    tab.choose_file("Open model...", model)
    tab.until(lambda names: names.endswith("shop.mlfs"), "read", "results")
    tab.do("tab", "Features")
    text = label_window(tab, "Show model", "read", "model")
    tab.press("Visualize tree")
    assert "is no tree" in tab.dismiss("Drawing the tree failed")
    best = json.loads(jar("info", model, "--format", "json"))["selection"][0]["features"][0]
    shown = re.search(rf"^{best['feature']} +([+-]\S+)", text, re.MULTILINE)[1]
    assert float(shown) == pytest.approx(best["weight"], rel=1e-3)

    tab.choose_file("Predict file...", held_out)
    tab.until("Save predictions".__eq__, "dialog")
    tab.do("file", tmp_path / "new.csv")
    tab.wait_for_status(f"Saved {tmp_path / 'new.csv'}")
    assert (tmp_path / "new.csv").read_text() == jar("predict", held_out, "--model", model)

    tab.choose_file("Measure on file...", held_out)
    tab.until(lambda names: names.endswith("shop.mlfs on held-out.arff"), "read", "results")
    tab.do("tab", "Measures")
    tab.press("Copy command line")
    assert_jar_prints(tab.do("read", "output"), copied_arguments(tab))


@needs_display
def test_a_model_of_another_learner_opens_only_with_trust(tab, folder, tmp_path):
    model = tmp_path / "rules.mlfs"
    jar("train", folder / "meka.arff", "--learner", "weka.classifiers.rules.OneR", "--model", model)
    tab.choose_file("Open model...", model)
    assert "--trust" in tab.dismiss("Opening the model failed")
    tab.press("Open model...", "Trust it (--trust)")
    tab.do("file", model)
    tab.until(lambda names: names.endswith("rules.mlfs"), "read", "results")


@needs_display
def test_labels_are_asked_for_and_can_be_ticked(tab, folder):
    assert "no labels are declared" in tab.open(folder / "undeclared.arff")
    tab.press("Start")
    assert 'Press "Labels..."' in tab.dismiss("Multi-label run failed")

    tab.press("Labels...")
    tab.do("set", "columns", "12,14")
    assert tab.do("markup") == "0"
    tab.press("Tick selected", "OK")
    tab.until(lambda text: text.endswith(f"2 labels: fruit, {MARKUP}"), "read", "data")

    run_and_compare(tab)


@needs_display
def test_failures_say_what_to_do_and_keep_earlier_results(tab, folder):
    tab.open(folder / "meka.arff")
    output = tab.start()
    results = tab.results()

    tab.do("set", "learner", "weka.classifiers.functions.LinearRegression")
    tab.press("Start")
    assert "choose another --learner" in tab.dismiss("Multi-label run failed")

    tab.do("set", "k", "many")
    tab.press("Start")
    assert "Give a count" in tab.dismiss("Cannot start")

    tab.choose_file("Open file...", folder / "short.arff")
    assert "short.arff, data row 91" in tab.dismiss("Reading the data failed")

    assert (tab.results(), tab.do("read", "output")) == (results, output)


@needs_display
def test_the_result_list_shows_saves_and_deletes(tab, folder, tmp_path):
    tab.open(folder / "meka.arff")
    first = tab.start()
    results = tab.results()
    tab.do("set", "scope", "global")
    second = tab.start()

    tab.do("menu", "results")
    tab.choose_file("Save result buffer...", tmp_path / "second.txt")
    tab.wait_for_status("Saved")
    tab.do("menu", "results")
    tab.press("Delete result buffer(s)")
    tab.until(lambda names: names.splitlines() == results, "read", "results")
    tab.do("set", "results", len(results) - 1)

    tab.until(first.__eq__, "read", "output")
    assert (tmp_path / "second.txt").read_text() == second != first


@needs_display
def test_stop_returns_control_and_the_next_run_works(tab, folder):
    tab.open(folder / "meka.arff")
    results = tab.results()
    hours = "weka.classifiers.functions.MultilayerPerceptron -N 2000000000"
    tab.do("set", "learner", hours)
    tab.press("Start")
    tab.wait_for_status("Multi-label run... Evaluating")

    tab.press("Stop")
    tab.wait_for_status("Stopped")

    tab.do("set", "learner-names", "logistic")
    assert "br with logistic" in tab.start()
    assert tab.results()[:-1] == results


def wekas_own_package(name, path):
    """Laid out as Weka's own package of that name is, from the same jars."""
    with zipfile.ZipFile(PACKAGE) as ours, zipfile.ZipFile(path, "w") as theirs:
        theirs.writestr("Description.props", f"PackageName={name}\nVersion=1.0.0\n")
        for entry in ours.namelist():
            if name.lower() in entry.lower():
                theirs.writestr(entry, ours.read(entry))
    return path


@needs_display
def test_beside_wekas_own_packages_and_out_of_memory(folder, tmp_path):
    weka = Weka(VERSIONS[0], tmp_path)
    for name in ["LibSVM", "chiSquaredAttributeEval"]:
        weka.install(wekas_own_package(name, tmp_path / f"{name}.zip"))
    weka.install(PACKAGE)
    assert len(list(tmp_path.glob("packages/*/*.jar"))) == 5
    launcher = "weka.gui.GUIChooser"
    with closing(Explorer(weka, folder / "tree.arff", launcher=launcher, heap="200m")) as tab:
        tab.dismiss("Weka GUIChooser")  # Its tip for new users.
        tab.do("tab", "Multi-label")
        tab.summary("Preprocess tab")
        tab.do("set", "scorer", "weka.attributeSelection.ChiSquaredAttributeEval -M")
        tab.do("set", "learner", "weka.classifiers.functions.LibSVM -Z")
        output, _ = run_and_compare(tab)

        # Left to itself, Weka's own monitor would quit the program before the heap is full.
        tab.do("set", "learner", "remote.Glutton")
        tab.press("Start")
        # Asking the window now could make the remote control the one to run out.
        deadline = time.monotonic() + PATIENCE_SECONDS
        while "ran out" not in (tmp_path / "weka.log").read_text():
            assert time.monotonic() < deadline
            assert "Not enough memory" not in tab.log.read_text()
            time.sleep(0.1)

        assert "-Xmx" in tab.dismiss("Multi-label run failed")
        assert tab.do("read", "output") == output
        tab.do("set", "learner-names", "logistic")
        assert "lcn with logistic" in tab.start()
