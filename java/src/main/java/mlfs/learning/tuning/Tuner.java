package mlfs.learning.tuning;

import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import mlfs.common.Job;
import mlfs.data.Dataset;
import mlfs.data.encoding.Encoder;
import mlfs.data.text.TextFeatures;
import mlfs.data.text.TokenKind;
import mlfs.learning.Estimate;
import mlfs.learning.Learner;
import mlfs.learning.Node;
import mlfs.learning.NodeScores;
import mlfs.learning.Recipe;
import mlfs.learning.Size;
import mlfs.learning.decision.Thresholds;
import mlfs.learning.linear.LinearLearner;
import mlfs.learning.tuning.boosting.TreeSearch;
import mlfs.learning.tuning.elastic.LinearSearch;
import mlfs.learning.tuning.heldout.HeldOut;
import mlfs.learning.tuning.heldout.TunedDecisions;
import mlfs.learning.tuning.names.NameTerms;
import mlfs.selection.Count;
import mlfs.selection.Problem;
import mlfs.selection.Scope;
import mlfs.selection.Selection;
import mlfs.selection.SelectionPlan;
import mlfs.selection.Selector;

/**
 * Trains a model that makes its own choices. A {@link Search} for each learner settles what all labels share. Every
 * label is then learnt in the inner folds and on all rows, and its held-out margins settle the {@link TunedDecisions}.
 */
public final class Tuner {
    /** All labels go through the inner folds, as they must to compete, while rows times labels are at most this. */
    private static final long MOST_HELD_OUT_CELLS = 20_000_000;

    private static final int SAMPLED_LABELS = 400;

    /** The limit on a label's features where none is given: a tenth of them, within these bounds. */
    private static final int LEAST_LIMIT = 100;

    private static final int MOST_LIMIT = 5000;

    private final Recipe.Tuned recipe;
    private final Job job;
    private final NameTerms names;
    private final Dataset data;
    private final SelectionPlan plan;
    private final Selection selection;
    private final List<Problem> problems;

    private Tuner(Dataset given, Recipe.Tuned recipe, Job job) {
        this.recipe = recipe;
        this.job = job;
        Dataset cut = withKindsOfTerm(withWholeWeights(given));
        names = isScored() ? null : new NameTerms(cut, recipe.text().asked(), job);
        data = names == null ? cut : names.data();
        plan = recipe.size() instanceof Size.AtMost && holdsCounts(data)
                ? recipe.selection().binarized()
                : recipe.selection();
        selection = isScored()
                ? new Selector(data).selectRanked(plan, k(), job)
                : Selector.forSweep(data, List.of()).select(plan, Count.ALL, job);
        InnerFold whole = new InnerFold(data, new int[0]);
        problems = selection.problems().stream()
                .map(whole::weigh)
                .filter(problem -> !problem.isConstant())
                .toList();
    }

    /** Fits all labels, advancing the job by one step for each. */
    public static TunedFit fit(Dataset given, Recipe.Tuned recipe, Job job) {
        return new Tuner(given, recipe, job).fit();
    }

    /** Evidence is counted in rows, so weights that are shares of a whole are scaled up to a mean of 1. */
    private static Dataset withWholeWeights(Dataset given) {
        double mean = given.weights() == null
                ? 1
                : Arrays.stream(given.weights())
                        .filter(weight -> weight > 0)
                        .average()
                        .orElse(1);
        return mean >= 1
                ? given
                : given.withWeights(Arrays.stream(given.weights())
                        .map(weight -> weight / mean)
                        .toArray());
    }

    /** Whether a scorer picks each label's features, and not the learner. */
    private boolean isScored() {
        return recipe.size() instanceof Size.Fixed || recipe.size() instanceof Size.AtMost;
    }

    /** A scorer takes features one by one, and would fill its places with the pieces of a few words. */
    private Dataset withKindsOfTerm(Dataset given) {
        if (!recipe.text().kindsOpen()
                || recipe.size() instanceof Size.Fixed
                || TextFeatures.rawColumns(given).isEmpty()) {
            return given;
        }
        Set<TokenKind> kinds = EnumSet.allOf(TokenKind.class);
        if (isScored()) {
            kinds.retainAll(Set.of(TokenKind.WORDS, TokenKind.SYMBOLS));
        }
        return TextKinds.widened(given, column -> recipe.text().recipe(column, given.rowCount()), kinds, job);
    }

    /** On counts of words MDL finds no cut for most of them, and would leave those tied at 0. */
    private static boolean holdsCounts(Dataset data) {
        int[] numeric = IntStream.range(0, data.featureCount())
                .filter(feature -> data.feature(feature).isNumeric())
                .toArray();
        long sparse = IntStream.of(numeric)
                .filter(feature -> Encoder.isSparseAmount(data, feature))
                .count();
        return sparse > 0.9 * numeric.length
                && IntStream.of(numeric)
                        .allMatch(feature -> data.features().get(feature).size() < data.rowCount());
    }

    private Count k() {
        Count given = recipe.size() instanceof Size.Fixed fixed ? fixed.k() : ((Size.AtMost) recipe.size()).k();
        if (given != null || plan.scope() == Scope.GLOBAL) {
            return given != null ? given : Count.TENTH;
        }
        int available = new Selector(data).available();
        int limit = Math.max(LEAST_LIMIT, Math.min(MOST_LIMIT, Count.TENTH.of(available)));
        return Count.exactly(Math.min(available, limit));
    }

    private TunedFit fit() {
        Node[] nodes = selection.problems().stream().map(Node::constant).toArray(Node[]::new);
        job.advance(nodes.length - problems.size());
        if (problems.isEmpty()) {
            return new TunedFit(
                    selection,
                    null,
                    NodeScores.of(selection, plan, List.of(nodes), null),
                    Thresholds.half(nodes.length),
                    Estimate.of(
                            recipe.goal(), Estimate.of(recipe.goal(), 0, data).constant(), data));
        }
        InnerFolds folds = InnerFolds.of(data, recipe.groups(), recipe.seed());
        FoldSelections scored = isScored()
                ? new FoldSelections(selection, plan, recipe.size() instanceof Size.AtMost, folds, job)
                : null;
        FoldColumns columns = FoldColumns.of(data, recipe, problems, folds, job);
        List<Search> searches = searches(new TuningTask(
                columns.narrowed(data),
                problems,
                folds,
                scored,
                columns,
                names,
                recipe.goal(),
                recipe.balanced(),
                job));
        List<Problem> unseen = selection.problems().stream()
                .filter(searches.get(0)::learnsFromName)
                .toList();
        List<Problem> learnt = Stream.concat(problems.stream(), unseen.stream()).toList();
        List<Trial> trials = Stream.concat(
                        bestTrials(searches, folds).stream(), unseenTrials(unseen, searches.get(0), folds).stream())
                .toList();

        HeldOut[] heldOut = new HeldOut[nodes.length];
        IntStream.range(0, trials.size())
                .forEach(i -> heldOut[learnt.get(i).label()] = trials.get(i).heldOut());
        boolean mayCompete = holdsOutAll() && searches.stream().noneMatch(ClassifierSearch.class::isInstance);
        TunedDecisions decisions =
                TunedDecisions.fit(selection, Arrays.asList(heldOut), recipe.goal(), mayCompete, job);
        job.forEach(trials.size(), i -> {
            int label = learnt.get(i).label();
            nodes[label] = decisions.calibrated(label, trials.get(i).fit().get());
            job.advance(i % 2 == 0 && i < problems.size() ? 1 : 0);
        });
        return new TunedFit(
                isScored() ? selection : selectionOf(List.of(nodes)),
                searches.get(0).weighting(),
                NodeScores.of(selection, plan, List.of(nodes), decisions.competition()),
                new Thresholds(decisions.thresholds()),
                Double.isNaN(decisions.estimate()) ? null : Estimate.of(recipe.goal(), decisions.estimate(), data));
    }

    private List<Search> searches(TuningTask task) {
        List<Learner> learners = recipe.learners();
        Size.Budget budget = recipe.size() instanceof Size.Budget size ? size : null;
        if (learners.isEmpty()) {
            LinearSearch linear = new LinearSearch(task, (LinearLearner) Learner.parse("logistic"), budget, true);
            return List.of(budget == null && !task.balanced() ? TreeSearch.around(linear, task) : linear);
        }
        return learners.stream()
                .map(learner -> learner instanceof LinearLearner linear
                        ? new LinearSearch(task, linear, budget, learners.size() == 1)
                        : new ClassifierSearch(task, learner))
                .map(Search.class::cast)
                .toList();
    }

    private boolean holdsOutAll() {
        return problems.size() <= Math.max(SAMPLED_LABELS, MOST_HELD_OUT_CELLS / data.rowCount());
    }

    /** By problem. A rare label has too few rows to choose, so each leaves the best learner of all only on evidence. */
    private List<Trial> bestTrials(List<Search> searches, InnerFolds folds) {
        LabelSample sample = LabelSample.of(problems, holdsOutAll() ? problems.size() : SAMPLED_LABELS);
        double[] standsFor = new double[data.labelCount()];
        IntStream.range(0, sample.size())
                .forEach(i -> standsFor[sample.problems().get(i).label()] =
                        sample.standsFor().get(i));
        List<List<Trial>> tried = job.map(problems.size(), i -> {
            double labels = standsFor[problems.get(i).label()];
            List<Trial> own = searches.stream()
                    .map(search -> search.trial(problems.get(i), labels > 0 ? folds.parts() : List.of()))
                    .map(trial -> new Trial(trial.heldOut().standingFor(labels), trial.fit()))
                    .toList();
            job.advance(i % 2 == 0 ? 0 : 1);
            return own;
        });
        if (searches.size() == 1) {
            return tried.stream().map(own -> own.get(0)).toList();
        }
        int usual = IntStream.range(0, searches.size())
                .boxed()
                .min(Comparator.comparingDouble(search -> tried.stream()
                        .mapToDouble(own -> own.get(search).loss())
                        .sum()))
                .orElseThrow();
        return job.map(tried.size(), i -> {
            Trial best = tried.get(i).stream()
                    .min(Comparator.comparingDouble(Trial::loss))
                    .orElseThrow();
            return best.loss() < tried.get(i).get(usual).loss() - TunedDecisions.EVIDENCE
                    ? best
                    : tried.get(i).get(usual);
        });
    }

    /** Labels without a row can only add false alarms to the inner folds, and some tell those of all. */
    private List<Trial> unseenTrials(List<Problem> unseen, Search search, InnerFolds folds) {
        int stride = unseen.size() / SAMPLED_LABELS + 1;
        return job.map(unseen.size(), i -> {
            Trial trial = search.trial(unseen.get(i), i % stride == 0 ? folds.parts() : List.of());
            return new Trial(trial.heldOut().standingFor(Math.min(stride, unseen.size() - i)), trial.fit());
        });
    }

    /** The features that the learner chose, as a selection whose k is the budget, or else their mean number. */
    private Selection selectionOf(List<Node> nodes) {
        long total = nodes.stream().mapToLong(node -> node.features().size()).sum();
        int k = recipe.size() instanceof Size.Budget budget
                ? Math.min(budget.perLabel(), selection.available())
                : (int) Math.ceil((double) total
                        / nodes.stream().filter(node -> node.learner() != null).count());
        return new Selection(
                data,
                selection.method(),
                k,
                selection.available(),
                selection.problems(),
                nodes.stream().map(Node::features).toList(),
                null,
                selection.order(),
                0);
    }
}
