package mlfs.learning.subsets;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import mlfs.data.Column;
import mlfs.data.SparseRows;
import mlfs.learning.linear.Cholesky;

/**
 * A logistic regression on some terms at its posterior mode, and its marginal likelihood by Laplace's approximation.
 * The priors' heavy tails keep a separable label's weights finite, and reward no copy for sharing a large weight.
 */
final class LaplaceFit {
    private static final double INTERCEPT_SCALE = 10;
    private static final double TOLERANCE = 0.005;
    private static final int MOST_STEPS = 100;

    /** In scales of the prior. Newton's step overshoots far on a rare feature of a rare label. */
    private static final double LONGEST_STEP = 2;

    private static final double SMALL = 0.25;

    final Sample sample;
    final List<Term> terms;

    /** The columns of the groups, the kept terms and {@link #terms}. Their weights are followed by the intercept. */
    final List<Column> columns;

    final SparseRows rows;

    final double[] weights;
    final double logEvidence;

    private final Map<Term, Integer> places = new HashMap<>();
    private final double[] scales;
    private final int last;
    private final int[] touched;

    /** The weights of the negative and the positive rows that have no cell, and so share one margin. */
    private final double[] untouched = new double[2];

    private double[] gradient;
    private double[][] hessian;
    private Cholesky factor;

    /** Starts from the weights of {@code near}, which may be null. */
    LaplaceFit(Sample sample, List<Term> terms, LaplaceFit near) {
        this.sample = sample;
        this.terms = List.copyOf(terms);
        columns = new ArrayList<>(sample.intercepts);
        Stream.concat(sample.terms.kept.stream(), terms.stream()).forEach(term -> {
            places.put(term, columns.size());
            IntStream.of(term.columns()).forEach(column -> columns.add(sample.columns[column]));
        });
        last = columns.size();
        scales = new double[last + 1];
        Arrays.fill(scales, sample.interceptScale);
        scales[last] = INTERCEPT_SCALE;
        places.forEach((term, first) -> {
            for (int place = 0; place < term.columns().length; place++) {
                scales[first + place] = sample.terms.scale(term, place);
            }
        });
        rows = SparseRows.of(columns, sample.rowCount);
        touched = touchedRows();
        weights = new double[last + 1];
        if (near != null) {
            System.arraycopy(near.weights, 0, weights, 0, sample.intercepts.size());
            weights[last] = near.weights[near.last];
            places.forEach((term, first) -> {
                if (near.places.containsKey(term)) {
                    System.arraycopy(near.weights, near.place(term), weights, first, term.columns().length);
                }
            });
        }
        logEvidence = maximise() + (last + 1) * Math.log(2 * Math.PI) / 2 - factor.logDeterminant() / 2;
    }

    private int[] touchedRows() {
        int[] starts = rows.starts();
        int[] found = new int[Math.min(sample.rowCount, rows.columns().length)];
        int count = 0;
        for (int row = 0; row < sample.rowCount; row++) {
            if (starts[row] < starts[row + 1]) {
                found[count++] = row;
            } else {
                untouched[sample.positive[row] ? 1 : 0] += sample.weights[row];
            }
        }
        return Arrays.copyOf(found, count);
    }

    /** Where a term's weights start. */
    int place(Term term) {
        return places.get(term);
    }

    double[] weightsOf(Term term) {
        return Arrays.copyOfRange(weights, place(term), place(term) + term.columns().length);
    }

    /** Whether the term moves the rows' margins so little that the likelihood is all but quadratic on the way. */
    boolean isSmall(Term term) {
        return IntStream.range(place(term), place(term) + term.columns().length)
                .allMatch(place -> Math.abs(weights[place]) < SMALL * scales[place]);
    }

    /** A row's cells times these numbers, of which the last is for the intercept. */
    double times(int row, double[] numbers) {
        double sum = numbers[last];
        for (int entry = rows.starts()[row], end = rows.starts()[row + 1]; entry < end; entry++) {
            sum += rows.value(entry) * numbers[rows.columns()[entry]];
        }
        return sum;
    }

    /** The posterior covariance of the weights. */
    double[][] covariance() {
        double[][] inverse = new double[last + 1][last + 1];
        for (int place = 0; place <= last; place++) {
            inverse[place][place] = 1;
            factor.solve(inverse[place]);
        }
        return inverse;
    }

    private double maximise() {
        double value = evaluate();
        for (int steps = 0; ; steps++) {
            factor = new Cholesky(hessian);
            double[] step = gradient.clone();
            factor.solve(step);
            double gain = 0;
            double length = 1;
            for (int place = 0; place <= last; place++) {
                gain += step[place] * gradient[place] / 2;
                double longest = LONGEST_STEP * scales[place] + Math.abs(weights[place]);
                length = Math.min(length, longest / Math.abs(step[place]));
            }
            if (!(gain > TOLERANCE) || steps == MOST_STEPS) {
                return value;
            }
            double[] from = weights.clone();
            double before = value;
            do {
                for (int place = 0; place <= last; place++) {
                    weights[place] = from[place] + length * step[place];
                }
                value = evaluate();
                length /= 3;
            } while (!(value >= before) && length * gain > TOLERANCE * TOLERANCE);
        }
    }

    /** The log of likelihood times prior. It sets the gradient, and the lower triangle of the negated Hessian. */
    private double evaluate() {
        gradient = new double[last + 1];
        hessian = new double[last + 1][];
        Arrays.setAll(hessian, place -> new double[place + 1]);
        double[] cells = new double[last + 1];
        int[] at = new int[last + 1];
        cells[0] = 1;
        at[0] = last;
        double value = addRow(cells, at, 1, false, untouched[0]) + addRow(cells, at, 1, true, untouched[1]);
        for (int row : touched) {
            int count = 0;
            for (int entry = rows.starts()[row], end = rows.starts()[row + 1]; entry < end; entry++) {
                cells[count] = rows.value(entry);
                at[count++] = rows.columns()[entry];
            }
            cells[count] = 1;
            at[count++] = last;
            value += addRow(cells, at, count, sample.positive[row], sample.weights[row]);
        }
        for (int place = 0; place <= last; place++) {
            double spread = scales[place] * scales[place] + weights[place] * weights[place];
            value += Math.log(scales[place] / Math.PI / spread);
            gradient[place] -= 2 * weights[place] / spread;
            // The curvature of the normal prior that bounds the Cauchy here, since its own is negative in the tails.
            hessian[place][place] += 2 / spread;
        }
        return value;
    }

    private double addRow(double[] cells, int[] at, int count, boolean positive, double weight) {
        double margin = 0;
        for (int i = 0; i < count; i++) {
            margin += cells[i] * weights[at[i]];
        }
        double agreement = positive ? margin : -margin;
        double odds = Math.exp(-Math.abs(margin));
        double likelier = 1 / (1 + odds);
        double wrong = agreement > 0 ? odds * likelier : likelier;
        double residual = weight * (positive ? wrong : -wrong);
        double curvature = weight * odds * likelier * likelier;
        for (int i = 0; i < count; i++) {
            gradient[at[i]] += residual * cells[i];
            double[] line = hessian[at[i]];
            double scaled = curvature * cells[i];
            if (at[i] == i) {
                // No cell is absent so far, and this loop is vectorised.
                for (int j = 0; j <= i; j++) {
                    line[j] += scaled * cells[j];
                }
            } else {
                for (int j = 0; j <= i; j++) {
                    line[at[j]] += scaled * cells[j];
                }
            }
        }
        return weight * (Math.min(0, agreement) + Math.log(likelier));
    }
}
