package mlfs.learning;

import java.util.Arrays;
import java.util.List;
import mlfs.common.InputException;
import mlfs.common.Job;
import mlfs.common.Options;
import mlfs.data.Dataset;
import mlfs.learning.adaptation.Adaptations;
import mlfs.learning.budget.Budget;
import mlfs.learning.decision.Competition;
import mlfs.learning.decision.MetaLabeler;
import mlfs.learning.decision.PathRule;
import mlfs.learning.linear.LinearLearner;
import mlfs.learning.tuning.TextChoice;
import mlfs.learning.tuning.Tuner;
import mlfs.learning.weighting.Weighting;
import mlfs.selection.Method;
import mlfs.selection.Negatives;
import mlfs.selection.Problem;
import mlfs.selection.SelectOptions;
import mlfs.selection.Selection;
import mlfs.selection.Selector;

/** Selects features and fits a model, for every method and every front end. */
public final class Trainer {
    /** A model, with how it came about. */
    public record Fit(Model model, Selection selection, double trainingSeconds) {}

    private final Options options;

    /** Refuses options that cannot go together. The model keeps them all, those for reading data too. */
    public Trainer(Options options) {
        LearnOptions.check(options);
        this.options = options;
    }

    /** Trains on all rows, and reports progress and the labels with nothing to learn. */
    public Model train(Dataset data, Job job) {
        check(data, job);
        job.begin("Training", data.labelCount());
        Fit fit = fit(new Selector(data), job);
        Selection.noticeConstant(fit.selection().constantLabels(), "in the training rows", job);
        return fit.model();
    }

    /** Refuses data that cannot be trained on, and warns of a learner that will not scale, before any long work. */
    public void check(Dataset data, Job job) {
        if (data.labelCount() > 0 && !data.hasGroundTruth()) {
            throw new InputException(data.name() + " has no ground truth: every label is missing in all of its "
                    + data.rowCount() + " rows. Give rows with known labels, or use predict on these.");
        }
        Adaptations.check(data, options, job);
        for (Learner learner : options.all(LearnOptions.LEARNER)) {
            if (data.hasUnequalWeights()) {
                learner.requireWeights("The rows of " + data.name() + " have unequal weights");
            }
            learner.advise(data.rowCount(), job);
        }
    }

    /** The options by which a model of these rows selects its features: {@code --auto} may change the scoring. */
    public static Options selecting(Options options, Dataset data) {
        return options.get(LearnOptions.AUTO) ? Tuner.forSelecting(options, data) : options;
    }

    /**
     * Fits the selector's rows, advancing the job by one step for each label. A model that tunes itself may make other
     * features of raw text; its selection then indexes those.
     */
    public Fit fit(Selector selector, Job job) {
        if (!LearnOptions.selfTuning(options)) {
            return fitSelected(selector, job);
        }
        long start = System.nanoTime();
        Dataset given = selector.data();
        Integer budget = options.get(LearnOptions.BUDGET);
        Dataset data = TextChoice.apply(
                given, budget == null ? options : options.withText(SelectOptions.K, budget.toString()), job);
        Fit fit = budget == null
                ? fitSelected(data == given ? selector : new Selector(data), job)
                : fitWithinBudget(data, job);
        Model model =
                budget == null && data == given ? fit.model() : fit.model().cutDown(given.schema());
        double seconds = (System.nanoTime() - start) / 1e9;
        return new Fit(
                model,
                fit.selection(),
                data == given
                        ? fit.trainingSeconds()
                        : seconds - fit.selection().seconds());
    }

    private Fit fitSelected(Selector selector, Job job) {
        boolean auto = options.get(LearnOptions.AUTO);
        Options selecting = selecting(options, selector.data());
        Selection selection = auto ? selector.selectRanked(selecting, job) : selector.select(selecting, job);
        long start = System.nanoTime();
        Predictor predictor;
        if (selection.method().isAdaptation()) {
            predictor = Adaptations.fit(selection, options, job);
            job.advance(selection.problems().size());
        } else if (auto) {
            predictor = new Tuner(selecting, job).fit(selection);
        } else {
            predictor = fitNodes(selection, options, job, 1);
        }
        Predictor counter = options.get(LearnOptions.DECIDE).metaLabeler()
                ? fitCounter(selector.data(), selection, selecting, job)
                : null;
        Model model = new Model(
                selector.data().schema(),
                options,
                selection.global(),
                predictor,
                counter,
                Provenance.of(selector.data()));
        return new Fit(model, selection, (System.nanoTime() - start) / 1e9);
    }

    private Fit fitWithinBudget(Dataset data, Job job) {
        long start = System.nanoTime();
        Selection all = Selector.forSweep(data, List.of()).select(options.withText(SelectOptions.K, "all"), job);
        NodePredictor predictor = Budget.fit(all, options, job);
        Selection selection = new Selection(
                data,
                all.method(),
                Math.min(options.get(LearnOptions.BUDGET), all.available()),
                all.available(),
                all.problems(),
                predictor.nodes().stream().map(Node::features).toList(),
                null,
                all.order(),
                0);
        Model model = new Model(data.schema(), options, null, predictor, null, Provenance.of(data));
        return new Fit(model, selection, (System.nanoTime() - start) / 1e9);
    }

    /** The count is learnt by plain binary relevance with the first learner; in global scope from the global set. */
    private static Predictor fitCounter(Dataset data, Selection selection, Options options, Job job) {
        Options plain = options.only(
                        List.of(SelectOptions.K, SelectOptions.SCORER, SelectOptions.BINARIZE, Options.SEED))
                .with(LearnOptions.LEARNER, options.get(LearnOptions.LEARNER));
        Selection counts = new Selector(MetaLabeler.problems(data)).select(plain, job);
        return fitNodes(selection.global() == null ? counts : counts.sharing(selection.global()), plain, job, 0);
    }

    private static NodePredictor fitNodes(Selection selection, Options options, Job job, int stepsPerLabel) {
        Learner learner = options.get(LearnOptions.LEARNER);
        double cost = learner instanceof LinearLearner ? LinearLearner.DEFAULT_COST : Double.NaN;
        List<Node> nodes = job.map(selection.problems().size(), label -> {
            Problem problem = selection.problems().get(label);
            Node node = problem.isConstant()
                    ? Node.constant(problem)
                    : new Node(
                            selection.byLabel().get(label),
                            learner.fit(weighted(selection.reduce(label), problem, options)),
                            0.5,
                            learner.toString(),
                            cost);
            job.advance(stepsPerLabel);
            return node;
        });
        return predictor(selection, nodes, null, null, options);
    }

    /** The nodes as one predictor. {@code weighting} and {@code competition} may be null. */
    public static NodePredictor predictor(
            Selection selection, List<Node> nodes, Weighting weighting, Competition competition, Options options) {
        boolean chain = selection.method() == Method.CHAIN;
        return new NodePredictor(
                nodes,
                selection.enforced(),
                options.get(SelectOptions.NEGATIVES) == Negatives.ALL ? PathRule.MINIMUM : PathRule.PRODUCT,
                selection.data().featureCount() - (chain ? selection.data().labelCount() : 0),
                chain ? selection.order() : null,
                weighting,
                competition);
    }

    /** With {@code --balanced}, each class gets half of the problem's weight. */
    public static Dataset weighted(Dataset reduced, Problem problem, Options options) {
        if (!options.get(LearnOptions.BALANCED)) {
            return reduced;
        }
        double half = (problem.negativeWeight() + problem.positiveWeight()) / 2;
        double[] weights = new double[reduced.rowCount()];
        Arrays.setAll(weights, row -> reduced.weight(row) * half / problem.negativeWeight());
        for (int row : reduced.labels().get(0).rows()) {
            weights[row] = reduced.weight(row) * half / problem.positiveWeight();
        }
        return reduced.withWeights(weights);
    }
}
