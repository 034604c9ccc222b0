package mlfs.explorer.result;

import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import mlfs.common.Job;
import mlfs.common.Options;
import mlfs.data.Hierarchy;
import mlfs.evaluation.EvaluateOptions;
import mlfs.evaluation.Evaluation;
import mlfs.evaluation.Experiment;
import mlfs.evaluation.Experiments;
import mlfs.evaluation.FeatureLists;
import mlfs.explorer.input.LoadedData;
import mlfs.learning.Model;
import mlfs.learning.Recipe;
import mlfs.learning.Size;
import mlfs.learning.linear.LinearLearner;
import mlfs.options.LearnOptions;
import mlfs.options.PanelOptions;
import mlfs.options.Recipes;
import mlfs.options.SelectOptions;
import mlfs.selection.Method;
import mlfs.selection.Scope;

/**
 * What pressing Start gives.
 *
 * @param trained the model of all rows, once somebody has asked for it
 * @param curves null until the user asks for them
 */
public record RunResult(
        LoadedData loaded,
        Experiment experiment,
        TestedRows tested,
        FeatureLists lists,
        AtomicReference<Model> trained,
        List<String> notices,
        Curves curves)
        implements Result {

    /** Measures as {@code evaluate} does, then selects from all rows as {@code select} does. */
    public static RunResult of(LoadedData loaded, Job job) {
        Options options = loaded.options();
        if (loaded.files().isEmpty() && options.has(EvaluateOptions.TEST)) {
            job.notice("The test set is read as it is. No filter of the Preprocess tab is applied to it.");
        }
        Experiment experiment = Experiments.of(loaded.data(), options, job);
        TestedRows tested = TestedRows.of(
                experiment.predicted(), (listener, own) -> Evaluation.run(experiment, options, listener, own), job);
        // In global scope the lists show what each label would keep of its own, and no model has those.
        boolean weights = Recipes.of(options) instanceof Recipe.Plain plain
                && plain.learner() instanceof LinearLearner
                && plain.selection().scope() == Scope.LOCAL;
        FeatureLists lists = FeatureLists.ranked(loaded.data(), options, weights, job);
        return new RunResult(loaded, experiment, tested, lists, new AtomicReference<>(), List.of(), null);
    }

    Method method() {
        return SelectOptions.plan(options()).methodFor(labels());
    }

    /** Whether the same options can be run in local and in global scope. */
    public boolean hasBothScopes() {
        return method() != Method.CHAIN
                && !method().isAdaptation()
                && Recipes.selectingByWeights(options()) == null
                && !options().get(SelectOptions.SCORER).isGlobal();
    }

    @Override
    public String title() {
        Options options = options();
        if (PanelOptions.isPanel(options)) {
            return "panel of " + selection().panel().columns().size();
        }
        if (options.has(LearnOptions.BUDGET)) {
            return "budget " + options.get(LearnOptions.BUDGET);
        }
        if (findsItsSize()) {
            return "self-tuned";
        }
        Object learner = method().isAdaptation() ? method() : learnerText();
        return shortName(learner) + ", "
                + (method() == Method.CHAIN ? method() : selection().scope()) + " "
                + options.get(SelectOptions.K)
                + (options.changes(SelectOptions.SCORER) ? ", " + shortName(options.get(SelectOptions.SCORER)) : "")
                + (options.get(LearnOptions.AUTO) ? ", auto" : "");
    }

    boolean findsItsSize() {
        return Recipes.of(options()) instanceof Recipe.Tuned tuned && tuned.size() instanceof Size.Free;
    }

    String learnerText() {
        return Recipes.tunes(options()) && !options().has(LearnOptions.LEARNER)
                ? "self-tuned"
                : String.join(" or ", options().texts(LearnOptions.LEARNER));
    }

    private static String shortName(Object choice) {
        return choice.toString().split(" ")[0].replaceFirst("^weka\\.\\w+\\.", "");
    }

    @Override
    public String text() {
        return RunText.of(this);
    }

    @Override
    public String stem() {
        return loaded.stem();
    }

    @Override
    public Options options() {
        return loaded.options();
    }

    @Override
    public Hierarchy labels() {
        return loaded.data().hierarchy();
    }

    @Override
    public Model model(Job job) {
        if (trained.get() == null) {
            trained.set(Recipes.trainer(options()).train(loaded.data(), job));
            if (trained.get().estimate() != null) {
                trained.get().estimate().warn(job);
            }
        }
        return trained.get();
    }

    @Override
    public String command() {
        return loaded.files().isEmpty() ? null : CommandLine.of(loaded.files(), options());
    }

    @Override
    public RunResult withNotices(List<String> given) {
        return new RunResult(loaded, experiment, tested, lists, trained, given, curves);
    }

    public RunResult withCurves(Curves drawn) {
        return new RunResult(loaded, experiment, tested, lists, trained, notices, drawn);
    }

    public RunResult withData(LoadedData saved) {
        return new RunResult(saved, experiment, tested, lists, trained, notices, curves);
    }
}
