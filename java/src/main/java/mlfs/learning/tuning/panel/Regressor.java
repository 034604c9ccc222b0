package mlfs.learning.tuning.panel;

import mlfs.data.Column;

/**
 * An encoded column. All of the data is held in this form once more, so its cells are floats.
 *
 * @param values null when they are all 1
 */
record Regressor(int[] rows, float[] values) {
    static Regressor of(Column column) {
        float[] values = column.isBinary() ? null : new float[column.size()];
        for (int entry = 0; values != null && entry < values.length; entry++) {
            values[entry] = (float) column.value(entry);
        }
        return new Regressor(column.rows(), values);
    }

    double value(int entry) {
        return values == null ? 1 : values[entry];
    }

    /** Sets {@code byRow} to the weighted cells, where there are any. */
    void spread(double[] weights, double[] byRow) {
        for (int entry = 0; entry < rows.length; entry++) {
            byRow[rows[entry]] = weights[rows[entry]] * value(entry);
        }
    }

    void clear(double[] byRow) {
        for (int row : rows) {
            byRow[row] = 0;
        }
    }

    /** It keeps two running sums, because with one every addition waits for the one before. */
    double dot(double[] byRow) {
        double first = 0;
        double second = 0;
        int entry = 0;
        if (values != null && rows.length == byRow.length) {
            for (; entry < rows.length - 1; entry += 2) {
                first += values[entry] * byRow[entry];
                second += values[entry + 1] * byRow[entry + 1];
            }
        }
        for (; entry < rows.length - 1; entry += 2) {
            first += value(entry) * byRow[rows[entry]];
            second += value(entry + 1) * byRow[rows[entry + 1]];
        }
        return first + second + (entry < rows.length ? value(entry) * byRow[rows[entry]] : 0);
    }
}
