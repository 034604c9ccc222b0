package mlfs.learning.linear;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import mlfs.common.Order;
import mlfs.data.Column;
import mlfs.data.Dataset;

/**
 * Turns a problem's features into the columns of a linear model, from its training rows alone: nominal ones one-hot,
 * missing cells as the mean or the commonest value, and dense numeric ones, unless they are 0/1, standardised.
 */
final class Encoding {
    /** A sparse column keeps its scale, unless that would overflow the solver's sums or swamp its stopping rule. */
    private static final double LARGEST_UNSCALED = 1e3;

    /** With a smaller scale, the weight on the raw cells would overflow. */
    private static final double SMALLEST_SCALE = 1e-304;

    /** How one feature became columns: {@code (cell - centre) / scale}, or one column for each of {@code values}. */
    private record Part(int values, double fill, double centre, double scale) {
        int width() {
            return values > 2 ? values : 1;
        }
    }

    private final Dataset problem;
    private final List<Part> parts = new ArrayList<>();
    private final List<Column> columns = new ArrayList<>();
    private final double totalWeight;

    Encoding(Dataset problem) {
        this.problem = problem;
        totalWeight = problem.weights() == null
                ? problem.rowCount()
                : DoubleStream.of(problem.weights()).sum();
        for (int index = 0; index < problem.featureCount(); index++) {
            Column column = problem.features().get(index);
            int values = problem.feature(index).values().size();
            if (column.isBinary() && values <= 2) {
                parts.add(new Part(
                        values, values > 0 ? commonest(column, 2) : presentWeight(column) / totalWeight, 0, 1));
                columns.add(column);
            } else if (values == 0) {
                addNumeric(column);
            } else {
                addNominal(column, values);
            }
        }
    }

    List<Column> columns() {
        return columns;
    }

    /** Each column's penalty, which is its feature's, and last that of the bias. */
    double[] penalties(IntToDoubleFunction byFeature, double bias) {
        double[] penalties = new double[columns.size() + 1];
        int at = 0;
        for (int index = 0; index < parts.size(); at += parts.get(index++).width()) {
            Arrays.fill(penalties, at, at + parts.get(index).width(), byFeature.applyAsDouble(index));
        }
        penalties[at] = bias;
        return penalties;
    }

    /** The model on the raw features that equals the solver's weights, whose last is the bias, on these columns. */
    LinearModel decode(double[] solution) {
        double bias = solution[solution.length - 1];
        double[][] weights = new double[parts.size()][];
        double[] missing = new double[parts.size()];
        int at = 0;
        for (int index = 0; index < parts.size(); index++) {
            Part part = parts.get(index);
            if (part.values() > 2) {
                double first = solution[at];
                bias += first;
                weights[index] = DoubleStream.of(solution)
                        .skip(at)
                        .limit(part.values())
                        .map(weight -> weight - first)
                        .toArray();
                missing[index] = weights[index][(int) part.fill()];
            } else {
                double factor = solution[at] / part.scale();
                bias -= factor * part.centre();
                weights[index] = new double[] {factor};
                missing[index] = factor * part.fill();
            }
            at += part.width();
        }
        return new LinearModel(bias, weights, missing);
    }

    private double presentWeight(Column column) {
        return problem.weights() == null ? column.size() : DesignMatrix.gather(column.rows(), problem.weights());
    }

    private int commonest(Column column, int values) {
        if (column.isBinary()) {
            return 2 * presentWeight(column) > totalWeight ? 1 : 0;
        }
        double[] weights = new double[values];
        weights[0] = totalWeight - presentWeight(column);
        for (int entry = 0; entry < column.size(); entry++) {
            if (!Double.isNaN(column.value(entry))) {
                weights[(int) column.value(entry)] += problem.weight(column.rows()[entry]);
            }
        }
        return Order.highest(weights, 1)[0];
    }

    private void addNominal(Column column, int values) {
        Part part = new Part(values, commonest(column, values), 0, 1);
        parts.add(part);
        if (values <= 2) {
            columns.add(rescaled(column, part));
            return;
        }
        Column.Builder[] builders = new Column.Builder[values];
        Arrays.setAll(builders, value -> new Column.Builder());
        double[] cells = filled(column, part.fill());
        for (int row = 0; row < cells.length; row++) {
            builders[(int) cells[row]].add(row, 1);
        }
        Stream.of(builders).map(Column.Builder::build).forEach(columns::add);
    }

    private void addNumeric(Column column) {
        double largest = 0;
        double stored = 0;
        double unknown = 0;
        for (int entry = 0; entry < column.size(); entry++) {
            double weight = problem.weight(column.rows()[entry]);
            if (Double.isNaN(column.value(entry))) {
                unknown += weight;
            } else if (weight > 0) {
                stored += weight;
                largest = Math.max(largest, Math.abs(column.value(entry)));
            }
        }
        Part part = new Part(0, 0, 0, 1);
        if (largest > 0) {
            // Sums run over cells divided by the largest, so that they cannot overflow.
            double mean = problem.moment(column, largest, 0, 1) / (totalWeight - unknown);
            part = new Part(0, mean * largest, 0, largest > LARGEST_UNSCALED ? largest : 1);
            if (2 * stored > totalWeight - unknown) {
                double zeros = Math.max(0, totalWeight - unknown - stored);
                double deviation =
                        Math.sqrt((problem.moment(column, largest, mean, 2) + zeros * mean * mean) / totalWeight);
                double scale = deviation > 1e-12 ? deviation * largest : largest;
                part = new Part(0, mean * largest, mean * largest, Math.max(scale, SMALLEST_SCALE));
            }
        }
        parts.add(part);
        columns.add(rescaled(column, part));
    }

    private Column rescaled(Column column, Part part) {
        if (part.centre() != 0) {
            double[] cells = filled(column, part.fill());
            Arrays.setAll(cells, row -> (cells[row] - part.centre()) / part.scale());
            return Column.of(cells);
        }
        double[] values = new double[column.size()];
        for (int entry = 0; entry < values.length; entry++) {
            values[entry] = (Double.isNaN(column.value(entry)) ? part.fill() : column.value(entry)) / part.scale();
        }
        return new Column(column.rows(), values);
    }

    private double[] filled(Column column, double fill) {
        double[] cells = new double[problem.rowCount()];
        for (int entry = 0; entry < column.size(); entry++) {
            cells[column.rows()[entry]] = Double.isNaN(column.value(entry)) ? fill : column.value(entry);
        }
        return cells;
    }
}
