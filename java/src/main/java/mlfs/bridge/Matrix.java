package mlfs.bridge;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.DoubleBuffer;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.List;
import mlfs.data.Column;

/** Columns on their way from or to the three arrays of a SciPy CSC matrix. */
public final class Matrix {
    private final List<Column> columns;

    public Matrix() {
        this(new ArrayList<>());
    }

    Matrix(List<Column> columns) {
        this.columns = columns;
    }

    /**
     * Copies columns straight out of Python's memory. A buffer holds under 2 GB, so a large matrix comes in blocks.
     *
     * @param values null when they are all 1
     */
    public void append(ByteBuffer sizes, ByteBuffer rows, ByteBuffer values) {
        HeapReserve.around(() -> columns.addAll(copy(sizes, rows, values)));
    }

    private static List<Column> copy(ByteBuffer sizes, ByteBuffer rows, ByteBuffer values) {
        List<Column> copied = new ArrayList<>();
        IntBuffer columnSizes = sizes.order(ByteOrder.nativeOrder()).asIntBuffer();
        IntBuffer allRows = rows.order(ByteOrder.nativeOrder()).asIntBuffer();
        DoubleBuffer allValues =
                values == null ? null : values.order(ByteOrder.nativeOrder()).asDoubleBuffer();
        while (columnSizes.hasRemaining()) {
            int[] ownRows = new int[columnSizes.get()];
            allRows.get(ownRows);
            double[] ownValues = null;
            if (allValues != null) {
                ownValues = new double[ownRows.length];
                allValues.get(ownValues);
            }
            copied.add(new Column(ownRows, ownValues));
        }
        return copied;
    }

    List<Column> columns() {
        return columns;
    }

    public int[] starts() {
        int[] starts = new int[columns.size() + 1];
        for (int i = 0; i < columns.size(); i++) {
            starts[i + 1] = Math.addExact(starts[i], columns.get(i).size());
        }
        return starts;
    }

    public int[] rows() {
        int[] starts = starts();
        int[] rows = new int[starts[columns.size()]];
        for (int i = 0; i < columns.size(); i++) {
            Column column = columns.get(i);
            System.arraycopy(column.rows(), 0, rows, starts[i], column.size());
        }
        return rows;
    }

    /** Null when they are all 1. */
    public double[] values() {
        if (columns.stream().allMatch(Column::isBinary)) {
            return null;
        }
        double[] values = new double[starts()[columns.size()]];
        int at = 0;
        for (Column column : columns) {
            for (int entry = 0; entry < column.size(); entry++) {
                values[at++] = column.value(entry);
            }
        }
        return values;
    }
}
