package mlfs.selection;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import mlfs.common.InputException;
import mlfs.common.Job;
import mlfs.data.Column;
import mlfs.data.Dataset;
import mlfs.data.Feature;

/** Selects features from one set of training rows. It scores once, however many k, scopes and learners follow. */
public final class Selector {
    private record Scoring(Scorer scorer, boolean binarize, int seed, boolean underParents, List<Integer> chain) {}

    private record GlobalSet(Ranking ranking, int depth, double seconds) {}

    private record Answer(Scorer scorer, double seconds) {}

    private final Dataset data;
    private final Candidates candidates;
    private final int available;
    private final int expectedDepth;
    private final boolean ranksAll;
    private final Map<Boolean, List<Problem>> problems = new HashMap<>();
    private final Map<Scoring, LabelRankings> localRankings = new HashMap<>();
    private final Map<Scoring, Answer> answers = new HashMap<>();
    private final Map<Scoring, GlobalSet> globalRankings = new HashMap<>();
    private final Map<Integer, Selector> byLeastCount = new HashMap<>();
    private final Collection<Count> expected;

    public Selector(Dataset data) {
        this(data, List.of(), true);
    }

    private Selector(Dataset data, Collection<Count> expected, boolean ranksAll) {
        this.data = data;
        this.candidates = Candidates.of(data);
        this.available = candidates.count();
        this.ranksAll = ranksAll;
        this.expected = expected;
        this.expectedDepth = expected.stream()
                .filter(k -> !k.isAll())
                .mapToInt(k -> k.of(available))
                .max()
                .orElse(0);
        if (data.labelCount() == 0) {
            throw new InputException(data.name() + " has no labels to select features for. Name them with --labels.");
        }
        if (available == 0) {
            throw new InputException(data.name() + " has no features to select from. Check --labels and --ignore,"
                    + " and name a column of free text with --text.");
        }
    }

    /** A selector whose rankings are only trained on, for the given k. Keeping all features then needs no scores. */
    public static Selector forSweep(Dataset data, Collection<Count> expected) {
        return new Selector(data, expected, false);
    }

    public Dataset data() {
        return data;
    }

    /** How many features there are to choose from. */
    public int available() {
        return available;
    }

    /** The selector of these rows without the terms that fewer than {@code leastCount} of them have. */
    public synchronized Selector withoutRareTerms(int leastCount) {
        return byLeastCount.computeIfAbsent(leastCount, least -> {
            int[] rare = IntStream.of(candidates.toArray())
                    .filter(feature -> data.features().get(feature).size() < least
                            && data.feature(feature).isWord())
                    .toArray();
            if (rare.length == 0) {
                return this;
            }
            if (rare.length == available) {
                throw new InputException("No word is in " + least + " or more of the " + data.rowCount()
                        + " training rows of " + data.name()
                        + ", so there is nothing to learn from. Check --text, or lower --min-word-count.");
            }
            // Emptied and not removed, so that every fold numbers its features alike.
            List<Column> columns = new ArrayList<>(data.features());
            IntStream.of(rare).forEach(feature -> columns.set(feature, Column.EMPTY));
            return new Selector(data.withFeatures(data.schema().features(), columns), expected, ranksAll);
        });
    }

    public Selection select(SelectionPlan plan, Count k, Job job) {
        return select(plan, k, ranksAll, job);
    }

    /** As {@link #select}, but with scores even when all features are kept. */
    public Selection selectRanked(SelectionPlan plan, Count k, Job job) {
        return select(plan, k, true, job);
    }

    private synchronized Selection select(SelectionPlan plan, Count count, boolean ranked, Job job) {
        Method method = plan.methodFor(data.hierarchy());
        if (plan.negatives() == Negatives.ALL && data.hierarchy().isFlat()) {
            job.notice("--negatives has no effect, because the labels of " + data.name() + " have no hierarchy:"
                    + " every label trains on all rows.");
        }

        if (method == Method.CHAIN) {
            return chain(keptOf(count, data.labelCount() - 1, job), plan, job);
        }
        int k = keptOf(count, 0, job);
        boolean underParents = plan.trainsUnderParents(data.hierarchy());
        boolean shared = plan.scope() == Scope.GLOBAL;
        List<Problem> own = problems(underParents);
        IntFunction<Ranking> rankings;
        Ranking global = null;
        double seconds = 0;
        if (k == available && !ranked) {
            Ranking everything = new Ranking(candidates.toArray(), new double[k]);
            global = shared ? everything : null;
            rankings = label -> everything;
        } else if (shared) {
            Answer answer = answer(plan, job);
            GlobalSet set = globalSet(k, plan.withScorer(answer.scorer()), job);
            seconds = answer.seconds() + set.seconds();
            global = set.ranking();
            rankings = label -> set.ranking();
        } else {
            Answer answer = answer(plan, job);
            if (answer.scorer().isGlobal()) {
                throw new InputException("The scorer " + plan.scorer() + " gave one score for each feature, for all"
                        + " labels together, so it cannot go with --scope local. Use the global scope, or let it give a"
                        + " row of scores for each label.");
            }
            LabelRankings scores = local(underParents, false, k, plan.withScorer(answer.scorer()), job);
            seconds = answer.seconds() + scores.seconds;
            rankings = label -> scores.rankings[label].top(k);
        }
        List<Ranking> byLabel = own.stream()
                .map(problem -> problem.isConstant() ? Ranking.NONE : rankings.apply(problem.label()))
                .toList();
        return new Selection(
                data,
                method,
                k,
                available,
                own,
                byLabel,
                global,
                data.hierarchy().topDown(),
                seconds);
    }

    /** D1 and D2 for the plan's scorer and aggregation, whatever its scope. A global ranker has neither. */
    public synchronized Overlap overlap(SelectionPlan asked, Count count, Job job) {
        SelectionPlan plan = asked.withScorer(answer(asked, job).scorer());
        if (plan.scorer().isGlobal()) {
            return Overlap.NONE;
        }
        int k = keptOf(count, 0, job);
        Ranking global = globalSet(k, plan, job).ranking();
        LabelRankings local = local(plan.trainsUnderParents(data.hierarchy()), false, k, plan, job);
        return Overlap.of(
                Stream.of(local.rankings).map(ranking -> ranking.top(k)).toList(), global);
    }

    /** Whether the plan's scorer gives each label a ranking of its own. */
    public synchronized boolean hasLocalScope(SelectionPlan plan, Job job) {
        return !answer(plan, job).scorer().isGlobal();
    }

    /** The plan's scorer, or else what a joint one answers. It is asked once, whatever scopes and k follow. */
    private Answer answer(SelectionPlan plan, Job job) {
        if (!plan.scorer().isJoint()) {
            return new Answer(plan.scorer(), 0);
        }
        return answers.computeIfAbsent(scoring(plan, false, List.of()), key -> {
            long start = System.nanoTime();
            Scorer answered = new RankerRun(data, candidates, available, plan, job).answered();
            return new Answer(answered, (System.nanoTime() - start) / 1e9);
        });
    }

    /** A share is of the features alone, but a chain's link may also keep {@code earlierLabels}. */
    private int keptOf(Count count, int earlierLabels, Job job) {
        int asked = count.of(available);
        int most = available + earlierLabels;
        if (asked > most && !count.isAll()) {
            job.notice("k is " + count + ", more than there are features, so all "
                    + (most == data.featureCount() ? most : "of them") + " are kept.");
        }
        return Math.min(asked, most);
    }

    private GlobalSet globalSet(int k, SelectionPlan plan, Job job) {
        if (plan.scorer().isGlobal()) {
            GlobalSet deep = globalRankings.compute(
                    scoring(plan, false, List.of()),
                    (key, known) -> known != null && known.depth() >= k ? known : rankTogether(depth(k), plan, job));
            return new GlobalSet(deep.ranking().top(k), k, deep.seconds());
        }
        LabelRankings scores = local(false, true, k, plan, job);
        long start = System.nanoTime();
        Ranking set = plan.aggregation().rank(scores, k, plan.seed());
        return new GlobalSet(set, k, scores.seconds + (System.nanoTime() - start) / 1e9);
    }

    private GlobalSet rankTogether(int depth, SelectionPlan plan, Job job) {
        if (problems(false).stream().allMatch(Problem::isConstant)) {
            return new GlobalSet(Ranking.NONE, depth, 0);
        }
        long start = System.nanoTime();
        RankerRun run = new RankerRun(data, candidates, depth, plan, job);
        Ranking ranking = run.best(run.ask(), run.task().candidates());
        return new GlobalSet(ranking, depth, (System.nanoTime() - start) / 1e9);
    }

    /** Earlier labels compete with the features for each link's places. */
    private Selection chain(int k, SelectionPlan plan, Job job) {
        int[] order = ChainOrder.of(plan, data);
        Dataset linked = data.withFeatures(
                Stream.concat(
                                data.schema().features().stream(),
                                data.hierarchy().names().stream().map(Feature::zeroOne))
                        .toList(),
                Stream.concat(data.features().stream(), data.labels().stream()).toList());
        LabelRankings scores = cached(
                scoring(plan, false, IntStream.of(order).boxed().toList()),
                false,
                k,
                depth -> new LabelRankings(
                        new RankerRun(linked, candidates.chained(order), depth, plan, job), problems(false), false));
        List<Ranking> byLabel =
                Stream.of(scores.rankings).map(ranking -> ranking.top(k)).toList();
        return new Selection(linked, Method.CHAIN, k, available, scores.problems, byLabel, null, order, scores.seconds);
    }

    private LabelRankings local(boolean underParents, boolean aggregated, int k, SelectionPlan plan, Job job) {
        return cached(
                scoring(plan, underParents, List.of()),
                aggregated,
                k,
                depth -> new LabelRankings(
                        new RankerRun(data, candidates, depth, plan, job), problems(underParents), aggregated));
    }

    private LabelRankings cached(Scoring scoring, boolean aggregated, int k, IntFunction<LabelRankings> compute) {
        return localRankings.compute(
                scoring,
                (key, known) -> known != null && known.depth >= k && (!aggregated || known.canAggregate())
                        ? known
                        : compute.apply(depth(k)));
    }

    private int depth(int k) {
        return Math.max(k, Math.min(expectedDepth, available));
    }

    private static Scoring scoring(SelectionPlan plan, boolean underParents, List<Integer> chain) {
        return new Scoring(plan.scorer(), plan.binarize(), plan.seed(), underParents, chain);
    }

    private List<Problem> problems(boolean underParents) {
        return problems.computeIfAbsent(underParents, key -> Problem.allOf(data, underParents));
    }
}
