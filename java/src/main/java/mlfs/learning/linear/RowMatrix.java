package mlfs.learning.linear;

import java.util.List;
import mlfs.data.Column;

/** The matrix of a linear problem by row, for work on some of its rows. A vector's last entry is for the bias. */
final class RowMatrix {
    /** The number of columns before the bias. */
    final int width;

    final int[] starts;
    final int[] columns;

    /** Single precision halves the memory that a product reads. Only the steps' directions depend on it. */
    final float[] values;

    RowMatrix(List<Column> source, int rowCount) {
        width = source.size();
        starts = new int[rowCount + 1];
        for (Column column : source) {
            for (int row : column.rows()) {
                starts[row + 1]++;
            }
        }
        for (int row = 0; row < rowCount; row++) {
            starts[row + 1] += starts[row];
        }
        int[] next = starts.clone();
        columns = new int[starts[rowCount]];
        values = new float[columns.length];
        for (int index = 0; index < source.size(); index++) {
            Column column = source.get(index);
            int[] rows = column.rows();
            for (int entry = 0; entry < rows.length; entry++) {
                int slot = next[rows[entry]]++;
                columns[slot] = index;
                values[slot] = (float) column.value(entry);
            }
        }
    }

    double[] squaredLengths() {
        double[] lengths = new double[starts.length - 1];
        for (int row = 0; row < lengths.length; row++) {
            double sum = 0;
            for (int entry = starts[row]; entry < starts[row + 1]; entry++) {
                sum += values[entry] * values[entry];
            }
            lengths[row] = sum;
        }
        return lengths;
    }

    double dot(int row, double[] vector) {
        double first = vector[vector.length - 1];
        double second = 0;
        int end = starts[row + 1];
        int entry = starts[row];
        for (; entry < end - 1; entry += 2) {
            first += values[entry] * vector[columns[entry]];
            second += values[entry + 1] * vector[columns[entry + 1]];
        }
        return first + second + (entry < end ? values[entry] * vector[columns[entry]] : 0);
    }

    void addTo(double[] vector, int row, double factor) {
        for (int entry = starts[row], end = starts[row + 1]; entry < end; entry++) {
            vector[columns[entry]] += factor * values[entry];
        }
        vector[vector.length - 1] += factor;
    }

    /** Adds a row's cells and their squares, each times the factor. */
    void addMoments(double[] sums, double[] squares, int row, double factor) {
        for (int entry = starts[row], end = starts[row + 1]; entry < end; entry++) {
            double scaled = factor * values[entry];
            sums[columns[entry]] += scaled;
            squares[columns[entry]] += scaled * values[entry];
        }
        sums[sums.length - 1] += factor;
    }
}
