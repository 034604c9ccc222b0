package mlfs.io.libsvm;

import java.util.Arrays;
import java.util.stream.IntStream;
import mlfs.common.InputException;
import mlfs.data.Column;
import mlfs.io.source.InputLimit;
import mlfs.io.source.Lines;
import mlfs.io.source.Wording;
import mlfs.io.table.ColumnBuilders;

/** The features or the labels of a LIBSVM file, which have numbers and are known only once they occur. */
final class IndexedColumns {
    private final String noun;
    private final InputLimit limit;
    private final ColumnBuilders columns = new ColumnBuilders(0);
    private int[] rowAfterLast = {};
    private int highest = -1;
    private int declared = -1;

    IndexedColumns(String noun, InputLimit limit) {
        this.noun = noun;
        this.limit = limit;
    }

    /** False if the row has this cell already. */
    boolean add(int index, int row, double value, Lines place) {
        if (index > highest) {
            reach(index, place);
        }
        columns.add(index, row, value);
        boolean first = rowAfterLast[index] <= row;
        rowAfterLast[index] = row + 1;
        return first;
    }

    private void reach(int index, Lines place) {
        limit.check(index, place);
        highest = index;
        if (index >= rowAfterLast.length) {
            rowAfterLast = Arrays.copyOf(rowAfterLast, Math.min(limit.most + 1, 2 * index + 1));
            columns.growTo(rowAfterLast.length);
        }
    }

    /** Takes the count that a file announces. */
    void declare(int count, Object file) {
        declared = Math.max(declared, count);
        if (highest > declared || highest == declared && occurs(0)) {
            throw new InputException(file + " uses " + noun + " " + highest + ", but its first line announces only "
                    + Wording.count(declared, noun) + ". Correct the count.");
        }
    }

    boolean isDeclared() {
        return declared >= 0;
    }

    boolean occurs(int index) {
        return index <= highest && rowAfterLast[index] > 0;
    }

    /** Every index, from 0 or 1. Counts mean that they start at 0, unless the last shows otherwise. */
    IntStream range() {
        return IntStream.range(first(), end());
    }

    boolean has(int index) {
        return index >= first() && index < end();
    }

    private int first() {
        return occurs(0) || isDeclared() && highest < declared ? 0 : 1;
    }

    private int end() {
        return Math.max(highest + 1, first() + declared);
    }

    Column column(int index) {
        return occurs(index) ? columns.build(index) : Column.EMPTY;
    }
}
