package mlfs.learning.subsets;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import mlfs.data.Column;
import mlfs.data.SparseRows;
import mlfs.learning.linear.Cholesky;

/**
 * The log posterior to second order around a fit. It estimates the log Bayes factor of adding or dropping a term with
 * no new fit, which tells the search which few fits are worth making.
 */
final class Expansion {
    private static final double LOG_ROOT_TWO_PI = Math.log(2 * Math.PI) / 2;

    private final LaplaceFit fit;
    private final Sample sample;
    private final double[] weights;
    private final double[][] covariance;
    private final double[] curvatures;

    /** Each row's third derivative; null once a term has been taken out, since the way back is known to be short. */
    private final double[] skews;

    private double[] residuals;
    private double[] slopes;

    /** The expansion that this one was derived from, or itself. It keeps what does not depend on the residuals. */
    private final Expansion origin;

    private double[] spreads;
    private final Map<Integer, double[]> products = new HashMap<>();

    Expansion(LaplaceFit fit) {
        this.fit = fit;
        sample = fit.sample;
        origin = this;
        weights = fit.weights;
        covariance = fit.covariance();
        residuals = new double[sample.rowCount];
        curvatures = new double[sample.rowCount];
        skews = new double[sample.rowCount];
        double margin = Double.NaN;
        double probability = 0;
        for (int row = 0; row < sample.rowCount; row++) {
            double own = fit.times(row, weights);
            if (own != margin) {
                margin = own;
                probability = 1 / (1 + Math.exp(-margin));
            }
            residuals[row] = sample.weights[row] * ((sample.positive[row] ? 1 : 0) - probability);
            curvatures[row] = sample.weights[row] * probability * (1 - probability);
            skews[row] = curvatures[row] * (1 - 2 * probability);
        }
    }

    private Expansion(Expansion from) {
        fit = from.fit;
        sample = from.sample;
        origin = from.origin;
        weights = from.weights.clone();
        covariance = Arrays.stream(from.covariance).map(double[]::clone).toArray(double[][]::new);
        curvatures = from.curvatures;
        skews = null;
    }

    /** The expansion given that a term's weights are 0, and the others have made up for it. */
    Expansion without(Term term) {
        Expansion rest = new Expansion(this);
        for (int place = fit.place(term), end = place + term.columns().length; place < end; place++) {
            double[] shared = rest.covariance[place].clone();
            double weight = rest.weights[place];
            for (int i = 0; i < shared.length; i++) {
                double share = shared[i] / shared[place];
                rest.weights[i] -= share * weight;
                double[] line = rest.covariance[i];
                for (int j = 0; j < shared.length; j++) {
                    line[j] -= share * shared[j];
                }
            }
        }
        return rest;
    }

    /** The log Bayes factor for a term of the fit, by Wald's statistic. It is far too low where the term separates. */
    double support(Term term) {
        int first = fit.place(term);
        double[][] block = new double[term.columns().length][];
        double logPrior = 0;
        for (int i = 0; i < block.length; i++) {
            block[i] = Arrays.copyOfRange(covariance[first + i], first, first + i + 1);
            logPrior += logDensityAtZero(term, i);
        }
        Cholesky factor = new Cholesky(block);
        double[] own = Arrays.copyOfRange(weights, first, first + block.length);
        return (quadratic(factor, own) + factor.logDeterminant()) / 2 + logPrior;
    }

    /** The score statistic of a new term, as if it shared nothing with the fit's terms. It costs one pass for all. */
    double roughFit(Term term) {
        double[] slope = slopes();
        double[] spread = origin.spreads();
        double sum = 0;
        for (int place = 0; place < term.columns().length; place++) {
            int column = term.columns()[place];
            sum += slope[column] * slope[column] / (spread[column] + precision(term, place)) / 2;
        }
        return sum;
    }

    /** The log Bayes factor that goes with {@link #roughFit}. */
    double roughGain(Term term) {
        double[] spread = origin.spreads();
        double occam = 1;
        for (int place = 0; place < term.columns().length; place++) {
            occam *= Math.PI * (1 + spread[term.columns()[place]] / precision(term, place));
        }
        return roughFit(term) - Math.log(occam) / 2;
    }

    /** The log Bayes factor for a new term, given the fit's. */
    double gain(Term term) {
        int count = term.columns().length;
        double[] slope = new double[count];
        double[][] shared = new double[count][];
        double[][] block = new double[count][];
        double logPrior = 0;
        for (int i = 0; i < count; i++) {
            Column column = sample.columns[term.columns()[i]];
            slope[i] = dot(column, residuals());
            shared[i] = origin.products.computeIfAbsent(term.columns()[i], index -> productsWithFit(column));
            block[i] = new double[i + 1];
            for (int j = 0; j <= i; j++) {
                block[i][j] = product(column, sample.columns[term.columns()[j]]) - explained(shared[i], shared[j]);
            }
            block[i][i] = Math.max(0, block[i][i]) + precision(term, i);
            logPrior += logDensityAtZero(term, i);
        }
        double correction = count == 1 ? skewCorrection(sample.columns[term.columns()[0]], slope[0] / block[0][0]) : 1;
        Cholesky factor = new Cholesky(block);
        return (correction * quadratic(factor, slope) - factor.logDeterminant()) / 2 + logPrior;
    }

    /** A score statistic overrates a rare feature of a rare label. This makes it a Poisson's likelihood ratio. */
    private double skewCorrection(Column column, double step) {
        if (skews == null || 2 * column.size() > sample.rowCount) {
            return 1;
        }
        double second = 0;
        double third = 0;
        for (int entry = 0; entry < column.size(); entry++) {
            double cell = column.value(entry);
            second += curvatures[column.rows()[entry]] * cell * cell;
            third += skews[column.rows()[entry]] * cell * cell * cell;
        }
        double excess = Math.max(-0.99, step * third / second);
        return Math.abs(excess) > 1e-3 ? 2 * ((1 + excess) * Math.log1p(excess) - excess) / (excess * excess) : 1;
    }

    /** A full column goes along the fit's columns, and a sparse one along its own few rows. */
    private double[] productsWithFit(Column column) {
        double[] sums = new double[weights.length];
        sums[weights.length - 1] = dot(column, curvatures);
        if (column.size() == sample.rowCount) {
            double[] scaled = new double[sample.rowCount];
            for (int row = 0; row < scaled.length; row++) {
                scaled[row] = curvatures[row] * column.value(row);
            }
            for (int place = 0; place < fit.columns.size(); place++) {
                sums[place] = dot(fit.columns.get(place), scaled);
            }
            return sums;
        }
        SparseRows rows = fit.rows;
        for (int entry = 0; entry < column.size(); entry++) {
            int row = column.rows()[entry];
            double scaled = curvatures[row] * column.value(entry);
            for (int at = rows.starts()[row], end = rows.starts()[row + 1]; at < end; at++) {
                sums[rows.columns()[at]] += scaled * rows.value(at);
            }
        }
        return sums;
    }

    private double explained(double[] first, double[] second) {
        double sum = 0;
        for (int i = 0; i < first.length; i++) {
            if (first[i] != 0) {
                sum += first[i] * dot(covariance[i], second);
            }
        }
        return sum;
    }

    /** The columns of one term have the same rows, or none in common. */
    private double product(Column first, Column second) {
        double sum = 0;
        if (Arrays.equals(first.rows(), second.rows())) {
            for (int entry = 0; entry < first.size(); entry++) {
                sum += curvatures[first.rows()[entry]] * first.value(entry) * second.value(entry);
            }
        } else if (!first.isBinary() || !second.isBinary()) {
            // A cell that happens to be 0 is not stored.
            for (int entry = 0; entry < first.size(); entry++) {
                int row = first.rows()[entry];
                sum += curvatures[row] * first.value(entry) * second.at(row);
            }
        }
        return sum;
    }

    private double[] residuals() {
        if (residuals == null) {
            double[] change = new double[weights.length];
            Arrays.setAll(change, place -> fit.weights[place] - weights[place]);
            residuals = new double[sample.rowCount];
            Arrays.setAll(residuals, row -> origin.residuals[row] + curvatures[row] * fit.times(row, change));
        }
        return residuals;
    }

    private double[] slopes() {
        if (slopes == null) {
            slopes = new double[sample.columns.length];
            Arrays.setAll(slopes, column -> dot(sample.columns[column], residuals()));
        }
        return slopes;
    }

    /** Each column's curvature about its weighted mean. */
    private double[] spreads() {
        if (spreads == null) {
            double total = Arrays.stream(curvatures).sum() + Double.MIN_NORMAL;
            spreads = new double[sample.columns.length];
            Arrays.setAll(spreads, index -> {
                Column column = sample.columns[index];
                double sum = dot(column, curvatures);
                return Math.max(0, (column.isBinary() ? sum : product(column, column)) - sum * sum / total);
            });
        }
        return spreads;
    }

    private double precision(Term term, int place) {
        double scale = sample.terms.scale(term, place);
        return 2 / (scale * scale);
    }

    /** With the constant of Laplace's approximation. */
    private double logDensityAtZero(Term term, int place) {
        return LOG_ROOT_TWO_PI - Math.log(Math.PI * sample.terms.scale(term, place));
    }

    private static double quadratic(Cholesky factor, double[] vector) {
        double[] solved = vector.clone();
        factor.solve(solved);
        return dot(solved, vector);
    }

    private static double dot(Column column, double[] byRow) {
        if (!column.isBinary() && column.size() == byRow.length) {
            return dot(column.values(), byRow);
        }
        int[] rows = column.rows();
        double sum = 0;
        for (int entry = 0; entry < rows.length; entry++) {
            sum += column.value(entry) * byRow[rows[entry]];
        }
        return sum;
    }

    private static double dot(double[] first, double[] second) {
        return Cholesky.dot(first, second, first.length);
    }
}
