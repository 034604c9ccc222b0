package mlfs.io.table;

import java.util.AbstractList;
import java.util.Arrays;
import java.util.Objects;
import java.util.RandomAccess;
import mlfs.io.source.InputLimit;

/** A column of text in a few arrays. Cells equal to the usual one, such as "0", take no room. */
public final class TextColumn extends AbstractList<String> implements RandomAccess {
    /** Sees cells by rising row. */
    public interface Visitor {
        void visit(int row, String cell);
    }

    private final String usual;
    private final StringBuilder chars = new StringBuilder(0);
    private int[] rows = {};
    private int[] ends = {};
    private int stored;
    private int rowCount;

    public TextColumn(String usual) {
        this.usual = usual;
    }

    String usual() {
        return usual;
    }

    /** Sets the cell of a row beyond all those set so far. */
    public void put(int row, String cell) {
        if (cell.equals(usual)) {
            return;
        }
        if (stored == rows.length) {
            rows = Arrays.copyOf(rows, stored + stored / 2 + 4);
            ends = Arrays.copyOf(ends, rows.length);
        }
        InputLimit.TEXT_LENGTH.check((long) chars.length() + cell.length(), "The data");
        rows[stored] = row;
        ends[stored++] = chars.append(cell).length();
    }

    public TextColumn finish(int rowsInAll) {
        rowCount = rowsInAll;
        return this;
    }

    /** How many cells are the usual one. */
    int usualCount() {
        return rowCount - stored;
    }

    public void forEachUnusual(Visitor visitor) {
        for (int entry = 0; entry < stored; entry++) {
            visitor.visit(rows[entry], cell(entry));
        }
    }

    public void forEachRow(Visitor visitor) {
        int entry = 0;
        for (int row = 0; row < rowCount; row++) {
            visitor.visit(row, entry < stored && rows[entry] == row ? cell(entry++) : usual);
        }
    }

    private String cell(int entry) {
        return chars.substring(entry == 0 ? 0 : ends[entry - 1], ends[entry]);
    }

    @Override
    public String get(int row) {
        int entry = Arrays.binarySearch(rows, 0, stored, Objects.checkIndex(row, rowCount));
        return entry < 0 ? usual : cell(entry);
    }

    @Override
    public int size() {
        return rowCount;
    }
}
