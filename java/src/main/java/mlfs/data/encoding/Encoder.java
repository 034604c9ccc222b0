package mlfs.data.encoding;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import mlfs.common.Order;
import mlfs.data.Column;
import mlfs.data.Dataset;

/**
 * Turns features into the columns of a linear problem, from the training rows alone, so that no unit changes a model.
 * A nominal feature gives a 0/1 column for each value. A measurement is standardised. An amount that most rows lack
 * keeps its zeros, and its other cells are about 1. A missing cell counts as the mean, or as the commonest value.
 */
public final class Encoder {
    /** With a smaller unit, the weight on the raw cells would overflow. */
    private static final double SMALLEST_UNIT = 1e-304;

    /** A column counts something if so many of its non-zero cells hold its smallest, which is then its unit. */
    private static final double ONES_AMONG_COUNTS = 0.25;

    /** Cells beyond so many units would swamp a solver's stopping rule. */
    private static final double LARGEST_COUNT = 1e3;

    private final Dataset data;
    private final double totalWeight;

    public Encoder(Dataset data) {
        this.data = data;
        totalWeight = data.weights() == null
                ? data.rowCount()
                : Arrays.stream(data.weights()).sum();
    }

    /** Whether a feature is like a word: a presence or an amount that most rows lack. */
    public static boolean isSparseAmount(Dataset data, int feature) {
        Column column = data.features().get(feature);
        return data.feature(feature).values().size() <= 2
                && 2L * column.size() <= data.rowCount()
                && (column.isBinary() || Arrays.stream(column.values()).noneMatch(value -> value < 0));
    }

    /** One basis for a number, and one for each value of a nominal feature that has over two. */
    public List<Basis> straight(int feature) {
        int values = data.feature(feature).values().size();
        if (values == 0) {
            return List.of(line(feature));
        }
        int commonest = commonest(data.features().get(feature), values);
        return values <= 2
                ? List.of(new Basis.Line(feature, 0, 1, commonest))
                : IntStream.range(0, values)
                        .<Basis>mapToObj(value -> new Basis.Value(feature, value, values, value == commonest ? 1 : 0))
                        .toList();
    }

    /** As {@link #straight}, with a basis for missing cells, and with {@code splines} for a measurement. */
    public List<Basis> flexible(int feature, boolean splines) {
        Column column = data.features().get(feature);
        List<Basis> straight = straight(feature);
        List<Basis> bent = splines && straight.get(0) instanceof Basis.Line line && isMeasurement(line)
                ? Splines.of(feature, column, data.rowCount())
                : List.of();
        List<Basis> bases = new ArrayList<>(bent.isEmpty() ? straight : bent);
        if (column.missingRows().length > 0) {
            bases.add(new Basis.Missing(feature));
        }
        return bases;
    }

    private boolean isMeasurement(Basis.Line line) {
        Column column = data.features().get(line.feature());
        return !column.isBinary()
                && data.feature(line.feature()).isNumeric()
                && 2L * column.presentRows().length > data.rowCount() - column.missingRows().length;
    }

    /** The columns of one feature's bases. A column that stays as it is shares its arrays. */
    public List<Column> columns(List<Basis> bases) {
        Column cells = data.features().get(bases.get(0).feature());
        List<Column> columns = new ArrayList<>();
        if (bases.get(0) instanceof Basis.Value first) {
            columns.addAll(oneHot(cells, bases.subList(0, first.values())));
        }
        bases.stream().skip(columns.size()).forEach(basis -> columns.add(column(cells, basis)));
        return columns;
    }

    /** One pass for all values, of which there may be thousands. */
    private List<Column> oneHot(Column cells, List<Basis> values) {
        int commonest = Order.highest(values.stream().mapToDouble(Basis::fill).toArray(), 1)[0];
        Column.Builder[] builders = new Column.Builder[values.size()];
        Arrays.setAll(builders, value -> new Column.Builder());
        double[] dense = cells.dense(data.rowCount());
        for (int row = 0; row < dense.length; row++) {
            builders[Double.isNaN(dense[row]) ? commonest : (int) dense[row]].add(row, 1);
        }
        return Arrays.stream(builders).map(Column.Builder::build).toList();
    }

    private Column column(Column cells, Basis basis) {
        if (basis instanceof Basis.Missing) {
            return Column.ones(cells.missingRows());
        }
        boolean sparse = basis.keepsZeros();
        if (sparse && basis.at(1) == 1 && (cells.isBinary() || cells.missingRows().length == 0)) {
            return cells;
        }
        int[] rows = sparse || cells.size() == data.rowCount()
                ? cells.rows()
                : IntStream.range(0, data.rowCount()).toArray();
        double[] values = new double[rows.length];
        Arrays.fill(values, basis.at(0));
        for (int entry = 0; entry < cells.size(); entry++) {
            double cell = cells.value(entry);
            values[sparse ? entry : cells.rows()[entry]] = Double.isNaN(cell) ? basis.fill() : basis.at(cell);
        }
        return new Column(rows, values);
    }

    private double storedWeight(Column column) {
        if (data.weights() == null) {
            return column.size();
        }
        double sum = 0;
        for (int row : column.rows()) {
            sum += data.weights()[row];
        }
        return sum;
    }

    private int commonest(Column column, int values) {
        if (column.isBinary()) {
            return 2 * storedWeight(column) > totalWeight ? 1 : 0;
        }
        double[] weights = new double[values];
        weights[0] = totalWeight - storedWeight(column);
        for (int entry = 0; entry < column.size(); entry++) {
            if (!Double.isNaN(column.value(entry))) {
                weights[(int) column.value(entry)] += data.weight(column.rows()[entry]);
            }
        }
        return Order.highest(weights, 1)[0];
    }

    /** How a number is centred and scaled. */
    public Basis.Line line(int feature) {
        Column column = data.features().get(feature);
        // The words of a text are on one scale already, also when they are weighted by its length.
        if (column.isBinary() || data.feature(feature).isWord()) {
            return new Basis.Line(feature, 0, 1, column.isBinary() ? storedWeight(column) / totalWeight : 0);
        }
        double smallest = Double.POSITIVE_INFINITY;
        double largest = 0;
        double atSmallest = 0;
        double present = 0;
        double known = totalWeight;
        for (int entry = 0; entry < column.size(); entry++) {
            double size = Math.abs(column.value(entry));
            double weight = data.weight(column.rows()[entry]);
            if (Double.isNaN(size)) {
                known -= weight;
            } else if (weight > 0 && size > 0) {
                present += weight;
                atSmallest = size < smallest ? weight : atSmallest + (size == smallest ? weight : 0);
                smallest = Math.min(smallest, size);
                largest = Math.max(largest, size);
            }
        }
        if (largest == 0) {
            return new Basis.Line(feature, 0, 1, 0);
        }
        // Sums run over cells divided by the largest, so that they cannot overflow.
        double mean = data.moment(column, largest, 0, 1) / known;
        double centre = 0;
        double spread = smallest / largest;
        if (2 * present > known && smallest < largest) {
            centre = mean;
            double zeros = Math.max(0, totalWeight - storedWeight(column));
            spread = Math.sqrt((data.moment(column, largest, mean, 2) + zeros * mean * mean) / totalWeight);
            spread = spread > 1e-12 ? spread : 1;
        } else if (atSmallest < ONES_AMONG_COUNTS * present || largest > LARGEST_COUNT * smallest) {
            spread = Math.sqrt(data.moment(column, largest, 0, 2) / present);
        } else {
            return new Basis.Line(feature, 0, Math.max(SMALLEST_UNIT, smallest), mean / spread);
        }
        return new Basis.Line(
                feature, centre * largest, Math.max(SMALLEST_UNIT, spread * largest), (mean - centre) / spread);
    }
}
