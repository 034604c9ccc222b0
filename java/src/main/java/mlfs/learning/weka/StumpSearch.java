package mlfs.learning.weka;

import java.util.Arrays;
import java.util.stream.IntStream;
import mlfs.data.Column;
import mlfs.data.Dataset;
import weka.core.ContingencyTables;
import weka.core.Utils;

/**
 * Finds the split that Weka's {@code DecisionStump} finds, for one weighting of the rows after another. Rounding
 * decides between tied splits, so whatever may win is summed in Weka's order of the rows, which each numeric feature
 * sorts anew.
 */
final class StumpSearch {
    private static final int MISSING = 2;

    /** Far more than two orders of summing can differ by. */
    private static final double ROUNDING = 1e-9;

    /** @param table each class's weight at or below the point (or equal to it), elsewhere, and where it is missing */
    record Split(int feature, double point, double entropy, double[][] table) {}

    private final Dataset problem;
    private final int[] classOf;

    // By feature: the rows' order as Weka comes to it, their order once it has sorted them, and its cells by row.
    private final int[][] before;
    private final int[][] sorted;
    private final double[][] cells;

    StumpSearch(Dataset problem, int[] classOf) {
        this.problem = problem;
        this.classOf = classOf;
        before = new int[problem.featureCount()][];
        sorted = new int[before.length][];
        cells = new double[before.length][];
        int[] order = IntStream.range(0, classOf.length).toArray();
        for (int feature = 0; feature < before.length; feature++) {
            before[feature] = order;
            if (problem.feature(feature).isNumeric()) {
                cells[feature] = problem.features().get(feature).dense(classOf.length);
                order = sortedBy(cells[feature], order);
                sorted[feature] = order;
            }
        }
    }

    private static int[] sortedBy(double[] cells, int[] order) {
        double[] keys = new double[order.length];
        Arrays.setAll(keys, place -> Double.isNaN(cells[order[place]]) ? Double.MAX_VALUE : cells[order[place]]);
        int[] places = Utils.sortWithNoMissingValues(keys);
        Arrays.setAll(places, place -> order[places[place]]);
        return places;
    }

    Split best(double[] weights) {
        double[] totals = new double[2];
        for (int row = 0; row < weights.length; row++) {
            totals[classOf[row]] += weights[row];
        }
        Split best = null;
        for (int feature = 0; feature < before.length; feature++) {
            Split split = null;
            if (sorted[feature] != null) {
                split = numeric(feature, weights);
            } else if (best == null
                    || nominal(feature, sparseCounts(feature, weights, totals)).entropy < best.entropy + ROUNDING) {
                split = nominal(feature, orderedCounts(feature, weights));
            }
            if (split != null && (best == null || split.entropy < best.entropy)) {
                best = split;
            }
        }
        return best;
    }

    /** Each class's weight for each value and last for missing cells, with the zeros' found by subtraction. */
    private double[][] sparseCounts(int feature, double[] weights, double[] totals) {
        Column column = problem.features().get(feature);
        double[][] counts = new double[problem.feature(feature).values().size() + 1][2];
        counts[0] = totals.clone();
        for (int entry = 0; entry < column.size(); entry++) {
            int row = column.rows()[entry];
            counts[Double.isNaN(column.value(entry)) ? counts.length - 1 : (int) column.value(entry)][classOf[row]] +=
                    weights[row];
            counts[0][classOf[row]] -= weights[row];
        }
        return counts;
    }

    private double[][] orderedCounts(int feature, double[] weights) {
        double[] own = problem.features().get(feature).dense(classOf.length);
        double[][] counts = new double[problem.feature(feature).values().size() + 1][2];
        for (int row : before[feature]) {
            counts[Double.isNaN(own[row]) ? counts.length - 1 : (int) own[row]][classOf[row]] += weights[row];
        }
        return counts;
    }

    private static Split nominal(int feature, double[][] counts) {
        int values = counts.length - 1;
        double[] known = new double[2];
        for (int value = 0; value < values; value++) {
            known[0] += counts[value][0];
            known[1] += counts[value][1];
        }
        Split best = null;
        for (int value = 0; value < values; value++) {
            double[][] table = {
                counts[value], {known[0] - counts[value][0], known[1] - counts[value][1]}, counts[values]
            };
            double entropy = ContingencyTables.entropyConditionedOnRows(table);
            best = best == null || entropy < best.entropy ? new Split(feature, value, entropy, table) : best;
        }
        return standingIn(best, known);
    }

    private Split numeric(int feature, double[] weights) {
        double[] own = cells[feature];
        double[][] table = new double[3][2];
        for (int row : before[feature]) {
            table[Double.isNaN(own[row]) ? MISSING : 1][classOf[row]] += weights[row];
        }
        double[] known = table[1].clone();
        Split best = new Split(feature, 0, Double.MAX_VALUE, copy(table));
        int[] order = sorted[feature];
        int last = order.length - problem.features().get(feature).missingRows().length - 1;
        boolean bothClasses = known[0] > 0 && known[1] > 0;
        for (int place = 0; place < last; place++) {
            int row = order[place];
            table[0][classOf[row]] += weights[row];
            table[1][classOf[row]] -= weights[row];
            if (own[row] < own[order[place + 1]] && !(bothClasses && liesInRun(own, order, place, last))) {
                double entropy = ContingencyTables.entropyConditionedOnRows(table);
                if (entropy < best.entropy) {
                    best = new Split(feature, (own[row] + own[order[place + 1]]) / 2, entropy, copy(table));
                }
            }
        }
        return standingIn(best, known);
    }

    /**
     * Whether a cut has a further cut on each side with only one class between. Entropy is concave along such a run.
     */
    private boolean liesInRun(double[] own, int[] order, int place, int last) {
        return place > 0
                && place + 1 < last
                && classOf[order[place]] == classOf[order[place + 1]]
                && own[order[place - 1]] < own[order[place]]
                && own[order[place + 1]] < own[order[place + 2]];
    }

    /** Without a missing cell in training, a later one gets the answer of all rows. */
    private static Split standingIn(Split split, double[] known) {
        if (split.table[MISSING][0] + split.table[MISSING][1] == 0) {
            split.table[MISSING] = known;
        }
        return split;
    }

    private static double[][] copy(double[][] table) {
        return new double[][] {table[0].clone(), table[1].clone(), table[2].clone()};
    }
}
