package mlfs.learning.tuning.panel;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A least-squares fit of all labels, which regressors can enter and leave. It holds the Cholesky factor of those that
 * are in, extended over all others, so it knows what each would add without reading the rows again.
 */
final class LeastSquares {
    /** Added to each regressor's square, so that a cell or two explain little, and no copy divides by zero. */
    static final double RIDGE = 1;

    /** A row of the factor, over the regressors and over the labels. */
    private record Row(double[] regressors, double[] labels) {}

    private final List<Regressor> regressors;
    private final Targets targets;
    private final double[] sums;
    private final double[] byRow;
    private final Map<Integer, double[]> grams = new HashMap<>();
    private final List<Integer> entered = new ArrayList<>();
    private final List<Row> factor = new ArrayList<>();

    // What the fit leaves unexplained: of the regressors' products with the labels, and of each label's square.
    private final double[][] products;
    private final double[] errors;

    /** The same of the products among the regressors of each set, as a lower triangle. */
    private final List<double[][]> setGrams = new ArrayList<>();

    private final List<int[]> sets;
    private final double[][] scratch;

    /** {@code sets} are the regressors whose joint gain will be asked for. */
    LeastSquares(List<Regressor> regressors, List<int[]> sets, Targets targets) {
        this.regressors = regressors;
        this.sets = sets;
        this.targets = targets;
        byRow = new double[targets.weights.length];
        errors = targets.squares.clone();
        products = new double[regressors.size()][targets.size()];
        sums = new double[products.length];
        for (int index = 0; index < products.length; index++) {
            targets.multiply(regressors.get(index), products[index]);
            sums[index] = regressors.get(index).dot(targets.weights);
        }
        for (int[] set : sets) {
            double[][] gram = new double[set.length][];
            Arrays.setAll(gram, place -> gram(set[place], Arrays.copyOf(set, place + 1)));
            setGrams.add(gram);
        }
        int widest = sets.stream().mapToInt(set -> set.length).max().orElse(0);
        scratch = new double[widest][widest + targets.size()];
    }

    /** A regressor's centred products with some others, or for null with all. */
    private double[] gram(int index, int[] others) {
        regressors.get(index).spread(targets.weights, byRow);
        double[] gram = new double[others == null ? sums.length : others.length];
        for (int place = 0; place < gram.length; place++) {
            int other = others == null ? place : others[place];
            gram[place] = regressors.get(other).dot(byRow)
                    - sums[index] * sums[other] / targets.totalWeight
                    + (other == index ? RIDGE : 0);
        }
        regressors.get(index).clear(byRow);
        return gram;
    }

    /** Returns false, and changes nothing, if the regressor is in the fit already. */
    boolean enter(int index) {
        if (entered.contains(index)) {
            return false;
        }
        double[] rest = grams.computeIfAbsent(index, key -> gram(key, null)).clone();
        for (Row row : factor) {
            subtract(rest, row.regressors, row.regressors[index], rest.length);
        }
        double length = Math.sqrt(Math.max(RIDGE, rest[index]));
        Row row = new Row(divided(rest, length), divided(products[index].clone(), length));
        entered.add(index);
        factor.add(row);
        explain(row, 1);
        return true;
    }

    /** Rotates the factor until its last row is all that the regressor adds, and takes that back. */
    void leave(int index) {
        int place = entered.indexOf(index);
        entered.remove(place);
        for (; place < entered.size(); place++) {
            Row upper = factor.get(place);
            Row lower = factor.get(place + 1);
            double above = upper.regressors[entered.get(place)];
            double below = lower.regressors[entered.get(place)];
            double length = Math.hypot(above, below);
            rotate(upper.regressors, lower.regressors, above / length, below / length);
            rotate(upper.labels, lower.labels, above / length, below / length);
        }
        explain(factor.remove(entered.size()), -1);
    }

    private void explain(Row row, int sign) {
        double[] own = row.regressors;
        for (int index = 0; index < products.length; index++) {
            subtract(products[index], row.labels, sign * own[index], errors.length);
        }
        for (int label = 0; label < errors.length; label++) {
            errors[label] -= sign * row.labels[label] * row.labels[label];
        }
        for (int at = 0; at < sets.size(); at++) {
            int[] set = sets.get(at);
            double[][] gram = setGrams.get(at);
            for (int first = 0; first < set.length; first++) {
                for (int second = 0; second <= first; second++) {
                    gram[first][second] -= sign * own[set[first]] * own[set[second]];
                }
            }
        }
    }

    /** Fills {@code gains} with the error that each regressor of a set would remove, after those before it. */
    void gains(int at, double[] gains) {
        int[] set = sets.get(at);
        double[][] gram = setGrams.get(at);
        int labels = errors.length;
        if (set.length == 1) {
            gains[0] = isOut(gram[0][0]) ? square(products[set[0]], labels) / gram[0][0] : 0;
            return;
        }
        // Each row of the scratch is a row of the set's own factor: first over the labels, then over the set.
        for (int place = 0; place < set.length; place++) {
            double[] own = scratch[place];
            System.arraycopy(products[set[place]], 0, own, 0, labels);
            for (int other = 0; other < set.length; other++) {
                own[labels + other] = other < place ? gram[place][other] : gram[other][place];
            }
            for (int before = 0; before < place; before++) {
                subtract(own, scratch[before], scratch[before][labels + place], labels + set.length);
            }
            double rest = own[labels + place];
            double scale = isOut(rest) ? 1 / Math.sqrt(rest) : 0;
            for (int cell = 0; cell < labels + set.length; cell++) {
                own[cell] *= scale;
            }
            gains[place] = square(own, labels);
        }
    }

    /** Nothing is left of a regressor that is in the fit, and at least the ridge of any other. */
    private static boolean isOut(double rest) {
        return rest > RIDGE / 2;
    }

    /** By label, the variance that is not explained. */
    double[] variances() {
        double freedom = Math.max(1, targets.totalWeight - entered.size() - 1);
        return Arrays.stream(errors).map(error -> Math.max(0, error) / freedom).toArray();
    }

    static double square(double[] cells, int count) {
        double sum = 0;
        for (int at = 0; at < count; at++) {
            sum += cells[at] * cells[at];
        }
        return sum;
    }

    private static void subtract(double[] from, double[] cells, double times, int count) {
        for (int at = 0; at < count; at++) {
            from[at] -= times * cells[at];
        }
    }

    private static double[] divided(double[] cells, double by) {
        Arrays.setAll(cells, at -> cells[at] / by);
        return cells;
    }

    private static void rotate(double[] upper, double[] lower, double cosine, double sine) {
        for (int at = 0; at < upper.length; at++) {
            double above = upper[at];
            upper[at] = cosine * above + sine * lower[at];
            lower[at] = cosine * lower[at] - sine * above;
        }
    }
}
