package mlfs.io.table;

import java.util.AbstractList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.RandomAccess;
import mlfs.data.Column;
import mlfs.data.Feature;
import mlfs.io.source.InputLimit;

/** A column of text in a few arrays. Cells equal to the usual one, such as "0", take no room. */
public final class TextColumn extends AbstractList<String> implements RandomAccess {
    /** Sees cells by rising row. */
    public interface Visitor {
        void visit(int row, String cell);
    }

    /** From this length a cell stays a string: that costs little more room, and is never copied. */
    private static final int LONG_CELL = 64;

    private final String usual;
    private final StringBuilder chars = new StringBuilder(0);
    private final BitSet nulls = new BitSet(0);
    private int[] rows = {};
    private int[] ends = {};
    private String[] longCells = {};
    private long length;
    private int stored;
    private int rowCount;
    private Typed spellings;

    public TextColumn(String usual) {
        this.usual = usual;
    }

    /** The first {@code rowCount} cells of a coded column, as text. */
    static TextColumn spelled(Field field, Column cells, int rowCount) {
        TextColumn texts = new TextColumn(field.spell(0));
        for (int entry = 0; entry < cells.size(); entry++) {
            texts.put(cells.rows()[entry], field.spell(cells.value(entry)));
        }
        return texts.finish(rowCount);
    }

    public String usual() {
        return usual;
    }

    /** Sets the cell of a row beyond all those set so far. Null is an empty cell for which {@link #isNull} holds. */
    public void put(int row, String cell) {
        if (cell == null) {
            nulls.set(row);
            put(row, "");
            return;
        }
        if (cell.equals(usual)) {
            return;
        }
        if (stored == rows.length) {
            rows = Arrays.copyOf(rows, stored + stored / 2 + 4);
            ends = Arrays.copyOf(ends, rows.length);
        }
        length += cell.length();
        InputLimit.TEXT_LENGTH.check(length, "The data");
        if (cell.length() < LONG_CELL) {
            chars.append(cell);
        } else {
            longCells = stored < longCells.length ? longCells : Arrays.copyOf(longCells, rows.length);
            longCells[stored] = cell;
        }
        rows[stored] = row;
        ends[stored++] = chars.length();
    }

    public TextColumn finish(int rowsInAll) {
        rowCount = rowsInAll;
        return this;
    }

    void markNulls(BitSet empty) {
        nulls.or(empty);
    }

    /** This column with each spelling as a value, the empty one too. The first is the usual one, which stays sparse. */
    public Typed spellings(String name) {
        if (spellings != null) {
            return spellings;
        }
        Map<String, Integer> indexes = new LinkedHashMap<>(Map.of(usual, 0));
        Column.Builder cells = new Column.Builder();
        forEachUnusual((row, cell) -> cells.add(row, indexes.computeIfAbsent(cell, key -> indexes.size())));
        spellings = new Typed(Feature.nominal(name, List.copyOf(indexes.keySet())), cells.build());
        return spellings;
    }

    public boolean isNull(int row) {
        return nulls.get(row);
    }

    /** How many cells are the usual one. */
    public int usualCount() {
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

    /** The cells in the given rising rows. */
    TextColumn within(int[] kept) {
        TextColumn column = new TextColumn(usual);
        for (int row = 0; row < kept.length; row++) {
            column.put(row, isNull(kept[row]) ? null : get(kept[row]));
        }
        return column.finish(kept.length);
    }

    private String cell(int entry) {
        if (entry < longCells.length && longCells[entry] != null) {
            return longCells[entry];
        }
        return chars.substring(entry == 0 ? 0 : ends[entry - 1], ends[entry]);
    }

    @Override
    public String get(int row) {
        Objects.checkIndex(row, rowCount);
        int entry = stored == rowCount ? row : Arrays.binarySearch(rows, 0, stored, row);
        return entry < 0 ? usual : cell(entry);
    }

    @Override
    public int size() {
        return rowCount;
    }
}
