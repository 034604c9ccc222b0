package mlfs.learning.tuning;

import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import mlfs.common.Job;
import mlfs.data.Dataset;
import mlfs.data.Hierarchy;
import mlfs.data.RowSets;
import mlfs.learning.Learner;
import mlfs.learning.linear.LinearModel;
import mlfs.selection.Problem;
import mlfs.selection.Selection;

/**
 * Chooses each label's threshold from its held-out margins. F is best when a row is taken from a true probability of
 * half the best F (Lipton, Elkan and Naryanaswamy): one level for all labels for micro F, a level for each for macro F.
 * So the margins are calibrated, each label leaving its learner's pooled calibration only as far as its own rows bear
 * out, and cut at that level. Cutting at a label's best observed F would overfit the rare ones.
 */
final class Thresholds {
    /** Micro F and its level depend on each other, and settle in a few rounds. */
    private static final int ROUNDS = 3;

    private final Dataset data;
    private final Hierarchy hierarchy;
    private final List<Problem> problems;
    private final List<Trial> trials;
    private final Map<Learner, Calibration> pooled = new IdentityHashMap<>();
    private final int[] cuts;

    private Thresholds(Selection selection, List<Trial> trials) {
        this.data = selection.data();
        this.hierarchy = selection.enforced();
        this.problems = selection.problems();
        this.trials = trials;
        cuts = new int[trials.size()];
        Map<Learner, Outcomes> byLearner = new IdentityHashMap<>();
        for (Problem problem : problems) {
            Trial trial = trials.get(problem.label());
            if (trial != null) {
                byLearner
                        .computeIfAbsent(trial.candidate().learner(), key -> new Outcomes())
                        .add(Outcomes.of(trial.bins(), problem.rows(), problem.positives(), data));
            }
        }
        byLearner.forEach((learner, outcomes) -> pooled.put(learner, Calibration.fit(outcomes, Calibration.IDENTITY)));
    }

    /** By label, the model's probability from which it is predicted. A constant label's trial is null. */
    static double[] choose(Selection selection, List<Trial> trials, TuningGoal aim, Job job) {
        Thresholds thresholds = new Thresholds(selection, trials);
        double microF = 0.5;
        for (int round = 0; round < (aim == TuningGoal.MICRO_F1 ? ROUNDS + 1 : 1); round++) {
            job.checkCancelled();
            microF = thresholds.cutTopDown(aim, microF);
        }
        return IntStream.of(thresholds.cuts)
                .mapToDouble(bin -> LinearModel.logistic(Outcomes.lowerEdge(bin)))
                .toArray();
    }

    /** Cuts every label on the held-out rows that its parents' cuts let through, and returns the micro F of that. */
    private double cutTopDown(TuningGoal aim, double microF) {
        int[][] predicted = new int[trials.size()][];
        double hits = 0;
        double claimed = 0;
        for (int label : hierarchy.topDown()) {
            int[] reached = IntStream.of(hierarchy.parents(label))
                    .mapToObj(parent -> predicted[parent])
                    .reduce(RowSets::intersection)
                    .orElseGet(() -> IntStream.range(0, data.rowCount()).toArray());
            int[] truth = data.labels().get(label).presentRows();
            int[] known = RowSets.difference(reached, data.labels().get(label).missingRows());
            Trial trial = trials.get(label);
            if (trial == null) {
                predicted[label] = problems.get(label).positiveWeight() > 0 ? reached : new int[0];
            } else {
                Outcomes outcomes = Outcomes.of(trial.bins(), known, truth, data);
                Calibration calibration =
                        Calibration.fit(outcomes, pooled.get(trial.candidate().learner()));
                double bestF = aim == TuningGoal.MICRO_F1 ? microF : expectedBestF(outcomes, calibration, weight(truth));
                cuts[label] = calibration.firstBinAt(bestF / 2);
                predicted[label] = IntStream.of(reached)
                        .filter(row -> trial.bins()[row] >= cuts[label])
                        .toArray();
            }
            hits += weight(RowSets.intersection(truth, predicted[label]));
            claimed += weight(RowSets.intersection(predicted[label], known)) + weight(truth);
        }
        // With no hit at all, a level of 0 would take every row.
        return Math.max(2 * hits, 1e-2 * claimed) / claimed;
    }

    /** The best F that any cut promises if the calibration is right. Positives that no cut can reach count too. */
    private static double expectedBestF(Outcomes outcomes, Calibration calibration, double allPositives) {
        double[] expected = new double[Outcomes.BINS];
        Arrays.setAll(
                expected, bin -> outcomes.totals[bin] == 0 ? 0 : outcomes.totals[bin] * calibration.probability(bin));
        double positives =
                Outcomes.from(expected, 0) + Math.max(0, allPositives - Outcomes.from(outcomes.positives, 0));
        double hits = 0;
        double taken = 0;
        double best = 0;
        for (int bin = Outcomes.BINS - 1; bin >= 0; bin--) {
            hits += expected[bin];
            taken += outcomes.totals[bin];
            best = Math.max(best, 2 * hits / (taken + positives));
        }
        // Without a held-out row there is nothing to go by, and the model's own 0.5 stands.
        return best > 0 ? best : 1;
    }

    private double weight(int[] rows) {
        return Problem.weightOf(data, rows);
    }
}
