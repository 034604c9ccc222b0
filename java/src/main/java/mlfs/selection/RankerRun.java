package mlfs.selection;

import java.util.Arrays;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import mlfs.common.InputException;
import mlfs.common.Job;
import mlfs.data.Column;
import mlfs.data.Dataset;
import mlfs.data.Feature;
import mlfs.selection.counting.Presence;

/** Asks the plan's ranker about one set of training rows, and refuses an answer that cannot be used. */
final class RankerRun {
    private final Scorer scorer;
    private final RankingTask task;
    private final Ties ties;
    private final int width;

    RankerRun(Dataset data, Candidates candidates, int depth, SelectionPlan plan, Job job) {
        Dataset ranked = plan.binarize() ? Presence.of(data, Feature::isNumeric) : data;
        scorer = plan.scorer();
        task = new RankingTask(ranked, candidates, depth, plan.seed(), job);
        ties = scorer.ties();
        width = data.featureCount();
    }

    /** The problems with something to learn. Those of equal rows and frequency are neighbours, and share counts. */
    static List<Problem> inWorkingOrder(List<Problem> problems) {
        Map<int[], Integer> firstWithRows = new IdentityHashMap<>();
        problems.forEach(problem -> firstWithRows.putIfAbsent(problem.rows(), problem.label()));
        return problems.stream()
                .filter(problem -> !problem.isConstant())
                .sorted(Comparator.comparingInt((Problem problem) -> firstWithRows.get(problem.rows()))
                        .thenComparingDouble(problem -> -problem.positiveWeight()))
                .toList();
    }

    Ties ties() {
        return ties;
    }

    RankingTask task() {
        return task;
    }

    Preference ask(Problem problem) {
        return checked(
                () -> ((LocalRanker) scorer.ranker()).rank(task, problem),
                problem.rows(),
                " for the label '" + task.data().hierarchy().name(problem.label()) + "'");
    }

    Preference ask() {
        return checked(() -> ((GlobalRanker) scorer.ranker()).rank(task), null, "");
    }

    /** A {@link JointRanker}'s answer, as a scorer of one of the two other kinds. */
    Scorer answered() {
        double[][] scores = ((JointRanker) scorer.ranker()).score(task);
        int labels = task.data().labelCount();
        if (scores.length != labels && scores.length != 1) {
            throw new InputException("The scorer " + scorer + " gave " + scores.length + " rows of scores. It must give"
                    + " one, or one for each of the " + labels + " labels.");
        }
        Ranker known = scores.length == labels
                ? (LocalRanker) (any, problem) -> Scores.of(scores[problem.label()])
                : (GlobalRanker) any -> Scores.of(scores[0]);
        return new Scorer(scorer.name(), scorer.title(), known);
    }

    private Preference checked(Supplier<Preference> call, int[] rows, String where) {
        Preference answer;
        try {
            answer = call.get();
        } catch (InputException | CancellationException e) {
            throw e;
        } catch (RuntimeException e) {
            throw new InputException("The scorer " + scorer + " failed" + where + ": " + e, e);
        }
        String fault = answer instanceof Scores scores
                ? fault(scores, rows)
                : answer instanceof Ranking ranking ? fault(ranking) : "nothing";
        if (fault != null) {
            throw new InputException("The scorer '" + scorer.title() + "' gave " + fault + where
                    + ". It must give a score"
                    + " for each of the " + width + " features, with NaN only for a constant one, or a ranking of"
                    + " distinct features with finite scores.");
        }
        return answer instanceof Scores scores ? scores.finite(feature -> isConstant(feature, rows)) : answer;
    }

    private boolean isConstant(int feature, int[] rows) {
        Column cells = task.data().features().get(feature);
        DoubleSummaryStatistics range = rows == null
                ? cells.range(task.data().rowCount())
                : cells.within(rows).range(rows.length);
        return range.getMin() == range.getMax();
    }

    private String fault(Scores scores, int[] rows) {
        if (scores.baseline() == null && scores.size() != width) {
            return scores.size() + " scores";
        }
        for (int entry = 0; entry < scores.size(); entry++) {
            if (Double.isNaN(scores.value(entry)) && !isConstant(scores.feature(entry), rows)) {
                return notFinite(scores.feature(entry), scores.value(entry));
            }
        }
        return null;
    }

    private String fault(Ranking ranking) {
        if (ranking.scores().length != ranking.size()) {
            return ranking.size() + " features with " + ranking.scores().length + " scores";
        }
        Set<Integer> taken = new HashSet<>();
        for (int rank = 0; rank < ranking.size(); rank++) {
            int feature = ranking.features()[rank];
            if (feature < 0 || feature >= width || !taken.add(feature)) {
                return "the feature index " + feature + (taken.contains(feature) ? " twice" : "");
            }
            if (!Double.isFinite(ranking.scores()[rank])) {
                return notFinite(feature, ranking.scores()[rank]);
            }
        }
        return null;
    }

    private String notFinite(int feature, double score) {
        return score + " as the score of '" + task.data().feature(feature).name() + "'";
    }

    /** As many of the candidates as the task's depth. */
    Ranking best(Preference answer, IntPredicate candidates) {
        if (answer instanceof Scores scores) {
            return scores.best(task.depth(), candidates, ties);
        }
        Ranking picks = (Ranking) answer;
        int[] ranks = IntStream.range(0, picks.size())
                .filter(rank -> candidates.test(picks.features()[rank]))
                .limit(task.depth())
                .toArray();
        int[] picked = picks.columns();
        int[] features = IntStream.concat(
                        IntStream.of(ranks).map(rank -> picks.features()[rank]),
                        IntStream.range(0, width)
                                .filter(feature ->
                                        candidates.test(feature) && Arrays.binarySearch(picked, feature) < 0))
                .limit(task.depth())
                .toArray();
        double[] scores = new double[features.length];
        Arrays.setAll(scores, rank -> rank < ranks.length ? picks.scores()[ranks[rank]] : 0);
        return new Ranking(features, scores);
    }

    double[] toArray(Preference answer) {
        if (answer instanceof Scores scores) {
            return scores.toArray(width);
        }
        Ranking points = ((Ranking) answer).byPlace(task.depth());
        double[] all = new double[width];
        for (int rank = 0; rank < points.size(); rank++) {
            all[points.features()[rank]] = points.scores()[rank];
        }
        return all;
    }
}
