package mlfs.learning.tuning.boosting;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import mlfs.data.RowSets;
import mlfs.learning.tuning.InnerFold;
import mlfs.learning.tuning.TuningTask;
import mlfs.selection.Problem;
import mlfs.selection.embedded.Loss;

/** Boosts one label: in the inner folds for as long as their held-out rows gain, and then as long on all rows. */
final class LabelBoosting {
    private static final int MOST_TREES = 300;

    /** Boosting ends after so many trees that each gained less than a share of the loss. */
    private static final int PATIENCE = 8;

    private static final double LEAST_GAIN = 3e-4;

    /** Of each class, evenly spaced rows stand for all beyond this many. */
    private static final int MOST_ROWS = 10_000;

    /** On many rows, trees would creep towards a sum of many features for hundreds of rounds, and never reach it. */
    private static final int TREES_TO_CATCH_UP = 30;

    private static final double FAR_BEHIND = 1.1;

    /** By fold, the margins of its held-out rows with the best number of trees. */
    record Stopped(int trees, List<double[]> margins) {}

    private final TuningTask task;
    private final BinnedTable table;
    private final Problem problem;

    LabelBoosting(TuningTask task, BinnedTable table, Problem problem) {
        this.task = task;
        this.table = table;
        this.problem = problem;
    }

    /** The label must have both classes in every fold. {@code linear} has the rival's margins, by fold and row. */
    Stopped stopEarly(List<InnerFold> folds, List<double[]> linear) {
        List<Booster> boosters = folds.stream().map(this::booster).toList();
        List<double[]> margins =
                folds.stream().map(fold -> new double[fold.heldOut().length]).toList();
        margins.forEach(own -> Arrays.fill(own, start()));
        List<double[]> classes =
                folds.stream().map(this::signedWeightsOfHeldOut).toList();
        Stopped best = new Stopped(0, margins.stream().map(double[]::clone).toList());
        double least = Double.POSITIVE_INFINITY;
        boolean large = (problem.rows() == null ? task.data().rowCount() : problem.rows().length) > 2 * MOST_ROWS;
        double rival = IntStream.range(0, folds.size())
                .mapToDouble(fold -> logLoss(linear.get(fold), classes.get(fold)))
                .sum();
        for (int trees = 1; trees <= Math.min(MOST_TREES, best.trees + PATIENCE); trees++) {
            task.job().checkCancelled();
            double loss = 0;
            for (int fold = 0; fold < folds.size(); fold++) {
                boosters.get(fold).grow();
                boosters.get(fold).addNewest(folds.get(fold).heldOut(), margins.get(fold));
                loss += logLoss(margins.get(fold), classes.get(fold));
            }
            if (loss < least * (1 - LEAST_GAIN * (trees - best.trees))) {
                least = loss;
                best = new Stopped(trees, margins.stream().map(double[]::clone).toList());
            }
            if (large && trees >= TREES_TO_CATCH_UP && least > FAR_BEHIND * rival) {
                break;
            }
        }
        return best;
    }

    Booster.Grown fit(int trees) {
        Booster booster = booster(task.folds().whole());
        for (int tree = 0; tree < trees; tree++) {
            task.job().checkCancelled();
            booster.grow();
        }
        return booster.grown();
    }

    private double start() {
        return Loss.LOGISTIC.bestConstant(problem.negativeWeight(), problem.positiveWeight());
    }

    private static double logLoss(double[] margins, double[] signedWeights) {
        double loss = 0;
        for (int i = 0; i < margins.length; i++) {
            if (signedWeights[i] != 0) {
                loss += Math.abs(signedWeights[i])
                        * Math.log(1 + Math.exp(signedWeights[i] > 0 ? -margins[i] : margins[i]));
            }
        }
        return loss;
    }

    /** 0 for a row outside the problem. */
    private double[] signedWeightsOfHeldOut(InnerFold fold) {
        return IntStream.of(fold.heldOut())
                .mapToDouble(row -> problem.rows() != null && Arrays.binarySearch(problem.rows(), row) < 0
                        ? 0
                        : task.data().weight(row) * (Arrays.binarySearch(problem.positives(), row) < 0 ? -1 : 1))
                .toArray();
    }

    private Booster booster(InnerFold fold) {
        int[] all = problem.rows() == null ? RowSets.all(task.data().rowCount()) : problem.rows();
        int[] positives = weighed(problem.positives(), fold);
        int[] negatives = weighed(RowSets.difference(all, problem.positives()), fold);
        int[] somePositives = some(positives);
        int[] someNegatives = some(negatives);
        int[] rows = IntStream.concat(IntStream.of(somePositives), IntStream.of(someNegatives))
                .toArray();
        double[] signedWeights = new double[rows.length];
        Arrays.setAll(
                signedWeights,
                i -> fold.weights()[rows[i]]
                        * (i < somePositives.length
                                ? (double) positives.length / somePositives.length
                                : -(double) negatives.length / someNegatives.length));
        return new Booster(table, columns(fold), rows, signedWeights, start());
    }

    private static int[] weighed(int[] rows, InnerFold fold) {
        return IntStream.of(rows).filter(row -> fold.weights()[row] > 0).toArray();
    }

    private static int[] some(int[] rows) {
        int count = Math.min(rows.length, MOST_ROWS);
        return IntStream.range(0, count)
                .map(i -> rows[(int) ((long) i * rows.length / count)])
                .toArray();
    }

    /** Those of the table's columns that a panel and a scorer leave to the label. */
    private int[] columns(InnerFold fold) {
        BitSet allowed = task.allowed(fold);
        int[] scored = task.scored() == null
                ? null
                : task.scored().of(problem.label(), fold).columns();
        return IntStream.range(0, table.features.length)
                .filter(column -> allowed == null || allowed.get(table.features[column]))
                .filter(column -> scored == null || Arrays.binarySearch(scored, table.features[column]) >= 0)
                .toArray();
    }
}
