package mlfs.learning;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import mlfs.common.InputException;
import mlfs.common.Job;
import mlfs.data.DataDigest;
import mlfs.data.Dataset;
import mlfs.data.Feature;
import mlfs.data.LabelVocabulary;
import mlfs.data.Profile;
import mlfs.data.text.Masking;
import mlfs.learning.adaptation.Adaptations;
import mlfs.learning.decision.Decision;
import mlfs.learning.decision.MetaLabeler;
import mlfs.learning.decision.Rule;
import mlfs.learning.decision.Thresholds;
import mlfs.learning.decision.TopN;
import mlfs.learning.linear.LinearLearner;
import mlfs.learning.subsets.Outbidding;
import mlfs.learning.tuning.TunedFit;
import mlfs.learning.tuning.Tuner;
import mlfs.selection.Count;
import mlfs.selection.Method;
import mlfs.selection.Negatives;
import mlfs.selection.Problem;
import mlfs.selection.Scope;
import mlfs.selection.Selection;
import mlfs.selection.SelectionPlan;
import mlfs.selection.Selector;

/** Selects features and fits a model, for every method and every front end. */
public final class Trainer {
    /** A model, with how it came about. */
    public record Fit(Model model, Selection selection, double trainingSeconds) {}

    /** What a MetaLabeler counts with, if the recipe names nothing. */
    private static final String COUNTING_LEARNER = "logistic";

    private final Recipe recipe;
    private final Map<String, List<String>> options;

    /** {@code options} are the texts that the recipe was made of, for the model to remember. */
    public Trainer(Recipe recipe, Map<String, List<String>> options) {
        this.recipe = recipe;
        this.options = options;
    }

    public Recipe recipe() {
        return recipe;
    }

    /** Trains on all rows, and reports progress and the labels with nothing to learn. */
    public Model train(Dataset given, Job job) {
        Dataset data = withoutForbiddenNames(given);
        check(data, job);
        job.begin("Training", data.labelCount());
        Fit fit = fit(new Selector(data), job);
        Selection.noticeConstant(fit.selection().constantLabels(), "in the training rows", job);
        noticeOutbid(fit, job);
        Model model = fit.model();
        Set<String> read =
                model.usedFeatures().stream().mapToObj(model::featureName).collect(Collectors.toSet());
        return model.withProvenance(model.provenance()
                .completed(
                        DataDigest.of(data),
                        Profile.of(model.schema(), model.usedFeatures(), data, job),
                        Disclosure.singleRowTerms(fit.selection().data(), read)));
    }

    /** A model keeps its labels' vocabulary, and that may hold a forbidden word too. */
    private Dataset withoutForbiddenNames(Dataset data) {
        LabelVocabulary vocabulary = data.hierarchy().vocabulary();
        if (vocabulary.isEmpty()) {
            return data;
        }
        Masking masking = new Masking(data.schema().features().stream()
                .map(Feature::textColumn)
                .filter(Objects::nonNull)
                .distinct()
                .flatMap(column -> recipe.text().asked().apply(column).forbidden().stream())
                .toList());
        return data.withVocabulary(vocabulary.withTexts(masking::apply));
    }

    /** Says if a budget left a label that has a signal with no feature. */
    public void noticeOutbid(Fit fit, Job job) {
        if (recipe instanceof Recipe.Tuned tuned && tuned.size() instanceof Size.Budget budget && !budget.each()) {
            Selection selection = fit.selection();
            Outbidding.notice(
                    selection,
                    recipe.selection().trainsUnderParents(selection.data().hierarchy()),
                    tuned.groups(),
                    job);
        }
    }

    /** Refuses data that cannot be trained on, and warns of a learner that will not scale, before any long work. */
    public void check(Dataset data, Job job) {
        checkLabelled(data);
        Adaptations.check(data, recipe.selection().method(), job);
        if (recipe instanceof Recipe.Tuned tuned) {
            tuned.columns().check(data, tuned.size(), job);
        }
        for (Learner learner : namedLearners()) {
            if (data.hasUnequalWeights()) {
                learner.requireWeights("The rows of " + data.name() + " have unequal weights");
            }
            learner.advise(data.rowCount(), job);
        }
    }

    public static void checkLabelled(Dataset data) {
        if (data.labelCount() > 0 && !data.hasGroundTruth()) {
            throw new InputException(data.name() + " has no ground truth: every label is missing in all of its "
                    + data.rowCount() + " rows. Give rows with known labels, or use predict on these.");
        }
    }

    private List<Learner> namedLearners() {
        if (recipe instanceof Recipe.Plain plain) {
            return List.of(plain.learner());
        }
        return recipe instanceof Recipe.Tuned tuned ? tuned.learners() : List.of();
    }

    /** The selector of what a model of these rows may use. */
    public Selector usable(Selector all) {
        return all.withoutRareTerms(recipe.text().leastCount(all.data().rowCount()));
    }

    /**
     * Fits the selector's rows, advancing the job by one step for each label. A model that tunes itself may make other
     * features of raw text; its selection then indexes those. The model is for measuring, and has no digest of its
     * data.
     */
    public Fit fit(Selector all, Job job) {
        Selector selector = usable(all);
        Dataset data = selector.data();
        Provenance provenance = Provenance.of(data, options);
        if (recipe instanceof Recipe.Tuned tuned) {
            return fitTuned(data, tuned, provenance, job);
        }
        Count k = recipe instanceof Recipe.Plain plain ? plain.k() : ((Recipe.Joint) recipe).k();
        Selection selection = selector.select(recipe.selection(), k, job);
        long start = System.nanoTime();
        LabelScores scores;
        if (recipe instanceof Recipe.Plain plain) {
            scores = fitNodes(selection, plain.learner(), plain.balanced(), job, 1);
        } else {
            scores = Adaptations.fit(
                    selection,
                    ((Recipe.Joint) recipe).neighbours(),
                    recipe.selection().seed(),
                    job);
            job.advance(data.labelCount());
        }
        Rule rule = rule(Thresholds.half(data.labelCount()), data, selection, k, job);
        Model model = new Model(new Featurizer(data.schema(), null, null), scores, rule, provenance, null, null);
        return new Fit(model, selection, (System.nanoTime() - start) / 1e9);
    }

    private Fit fitTuned(Dataset given, Recipe.Tuned tuned, Provenance provenance, Job job) {
        long start = System.nanoTime();
        TunedFit fit = Tuner.fit(given, tuned, job);
        Selection selection = fit.selection();
        Dataset data = selection.data();
        Count k = Count.exactly(Math.max(1, Math.min(selection.k(), selection.available())));
        Model model = new Model(
                new Featurizer(data.schema(), null, fit.weighting()),
                fit.scores(),
                rule(fit.thresholds(), data, selection, k, job),
                provenance,
                fit.estimate(),
                null);
        boolean asGiven = data.schema() == given.schema()
                && !(tuned.size() instanceof Size.Budget)
                && !tuned.columns().isPanel();
        double seconds = (System.nanoTime() - start) / 1e9 - selection.seconds();
        return new Fit(asGiven ? model : model.cutDown(given.schema()), selection, seconds);
    }

    /** A MetaLabeler learns by plain binary relevance with the first learner; in global scope from the global set. */
    private Rule rule(Thresholds thresholds, Dataset data, Selection selection, Count k, Job job) {
        Decision decision = recipe.decision();
        if (!decision.metaLabeler()) {
            return decision.top() > 0 ? new TopN(decision.top(), thresholds, false) : thresholds;
        }
        SelectionPlan own = recipe.selection();
        SelectionPlan plan = new SelectionPlan(
                own.scorer(),
                own.binarize(),
                Scope.LOCAL,
                own.aggregation(),
                Method.BR,
                Negatives.SIBLINGS,
                null,
                own.seed());
        Selection counts = new Selector(MetaLabeler.problems(data)).select(plan, k, job);
        Learner learner = namedLearners().isEmpty()
                ? Learner.parse(COUNTING_LEARNER)
                : namedLearners().get(0);
        Selection shared = selection.global() == null ? counts : counts.sharing(selection.global());
        return new MetaLabeler(fitNodes(shared, learner, false, job, 0), thresholds, false);
    }

    private NodeScores fitNodes(Selection selection, Learner learner, boolean balanced, Job job, int stepsPerLabel) {
        double cost = learner instanceof LinearLearner ? LinearLearner.DEFAULT_COST : Double.NaN;
        List<Node> nodes = job.map(selection.problems().size(), label -> {
            Problem problem = selection.problems().get(label);
            Node node = Node.constant(problem);
            if (!problem.isConstant()) {
                Dataset reduced = selection.reduce(label);
                BinaryModel model = learner.fit(balanced ? balanced(reduced, problem) : reduced);
                node = new Node(selection.byLabel().get(label), model, learner.toString(), cost, null);
            }
            job.advance(stepsPerLabel);
            return node;
        });
        return NodeScores.of(selection, recipe.selection(), nodes, null, !balanced && learner.givesProbabilities());
    }

    /** A problem's rows, of which each class gets half of the weight. */
    public static Dataset balanced(Dataset reduced, Problem problem) {
        double half = (problem.negativeWeight() + problem.positiveWeight()) / 2;
        double[] weights = new double[reduced.rowCount()];
        Arrays.setAll(weights, row -> reduced.weight(row) * half / problem.negativeWeight());
        for (int row : reduced.labels().get(0).rows()) {
            weights[row] = reduced.weight(row) * half / problem.positiveWeight();
        }
        return reduced.withWeights(weights);
    }
}
