package mlfs.selection.embedded;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import mlfs.data.Column;
import mlfs.data.Dataset;

/**
 * A dataset's features as complete numeric columns on one scale, so that one penalty can choose among them whatever
 * their units. The scale is that of a 0/1 column: a sparse column's cells are about 1, and a dense one is centred with
 * a deviation of a half. A nominal feature gives a 0/1 column for each value, and a missing cell counts as the mean.
 */
public final class ScaledColumns {
    private static final double DENSE_DEVIATION = 0.5;

    /** With a smaller unit, the weight on the raw cells would overflow. */
    private static final double SMALLEST_UNIT = 1e-290;

    /**
     * How a column comes from its feature: {@code (cell - centre) / unit}, or whether the cell is {@code value}.
     *
     * @param value the index of a nominal value, or -1 for a column that is proportional to the cells
     * @param fill what the column holds for a missing cell
     * @param amount whether the column is like a word: an amount that most rows lack
     */
    public record Source(int feature, int value, double centre, double unit, double fill, boolean amount) {}

    private final List<Source> sources = new ArrayList<>();
    private final List<Column> columns = new ArrayList<>();
    private final Dataset data;
    private final double totalWeight;

    /** A feature whose cells are all zero gives no column. */
    public ScaledColumns(Dataset data) {
        this.data = data;
        totalWeight = data.weights() == null
                ? data.rowCount()
                : Arrays.stream(data.weights()).sum();
        for (int feature = 0; feature < data.featureCount(); feature++) {
            Column cells = data.features().get(feature);
            int values = data.feature(feature).values().size();
            if (cells.size() > 0 && values > 2) {
                addValues(feature, cells, values);
            } else if (cells.size() > 0) {
                add(feature, -1, cells);
            }
        }
    }

    public List<Column> columns() {
        return columns;
    }

    public Source source(int column) {
        return sources.get(column);
    }

    public int rowCount() {
        return data.rowCount();
    }

    private void addValues(int feature, Column cells, int values) {
        Column.Builder[] byValue = new Column.Builder[values];
        Arrays.setAll(byValue, value -> new Column.Builder());
        for (int row = 0, entry = 0; row < data.rowCount(); row++) {
            double cell = entry < cells.size() && cells.rows()[entry] == row ? cells.value(entry++) : 0;
            if (Double.isNaN(cell)) {
                for (Column.Builder column : byValue) {
                    column.add(row, cell);
                }
            } else {
                byValue[(int) cell].add(row, 1);
            }
        }
        for (int value = 0; value < values; value++) {
            add(feature, value, byValue[value].build());
        }
    }

    private void add(int feature, int value, Column cells) {
        double largest = 0;
        double present = 0;
        double known = totalWeight;
        boolean zeroOne = true;
        boolean signed = false;
        for (int entry = 0; entry < cells.size(); entry++) {
            double cell = cells.value(entry);
            double weight = data.weight(cells.rows()[entry]);
            if (Double.isNaN(cell)) {
                known -= weight;
            } else if (weight > 0) {
                present += weight;
                largest = Math.max(largest, Math.abs(cell));
                zeroOne &= cell == 1;
                signed |= cell < 0;
            }
        }
        if (largest < SMALLEST_UNIT) {
            return;
        }
        // Sums run over cells divided by the largest, so that they cannot overflow.
        double mean = data.moment(cells, largest, 0, 1) / known;
        boolean sparse = 2 * present <= known;
        double centre = 0;
        double unit = 1;
        // The words of a text are on one scale already, also when they are weighted by its length.
        if (!zeroOne && !data.feature(feature).isWord()) {
            centre = sparse ? 0 : mean;
            double squares = data.moment(cells, largest, centre, 2) + Math.max(0, known - present) * centre * centre;
            double spread = sparse ? Math.sqrt(squares / present) : Math.sqrt(squares / known) / DENSE_DEVIATION;
            if (spread < 1e-12) {
                return;
            }
            unit = Math.min(spread * largest, Double.MAX_VALUE);
            centre *= largest;
        }
        Source source =
                new Source(feature, value, centre, unit, mean * largest / unit - centre / unit, sparse && !signed);
        sources.add(source);
        columns.add(
                unit == 1 && centre == 0 && known == totalWeight && cells.missingRows().length == 0
                        ? cells
                        : scaled(cells, source));
    }

    private Column scaled(Column cells, Source source) {
        double zero = -source.centre() / source.unit();
        double[] values = new double[cells.size()];
        Arrays.setAll(
                values,
                entry -> Double.isNaN(cells.value(entry)) ? source.fill() : cells.value(entry) / source.unit() + zero);
        if (zero == 0) {
            return new Column(cells.rows(), values);
        }
        double[] dense = new double[data.rowCount()];
        Arrays.fill(dense, zero);
        for (int entry = 0; entry < values.length; entry++) {
            dense[cells.rows()[entry]] = values[entry];
        }
        return Column.of(dense);
    }
}
