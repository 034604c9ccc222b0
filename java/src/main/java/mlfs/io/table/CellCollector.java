package mlfs.io.table;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntFunction;
import mlfs.data.Column;
import mlfs.data.MissingWords;

/**
 * Gathers one column of a format in which cells are text. Once the first rows have shown numbers, it keeps only their
 * values, in a third of the room. If another cell follows after all, the numbers are spelled out again.
 */
public final class CellCollector {
    private static final int TRIAL_ROWS = 100;
    private static final int EXACT_DIGITS = 15;
    private static final Field NUMBERS = new Field("", Field.Type.UNTYPED);

    private final DecimalMark mark;
    private final IntFunction<String> places;
    private final BitSet nulls = new BitSet(0);
    private TextColumn texts = new TextColumn("0");
    private Column.Builder numbers;
    private boolean keepsText;
    private int rowCount;

    /** {@code places} names a cell of this column by its row. */
    public CellCollector(DecimalMark mark, IntFunction<String> places) {
        this.mark = mark;
        this.places = places;
    }

    public int rowCount() {
        return rowCount;
    }

    /** Adds the next row's cell, which is null where the format has a null. */
    public void add(String cell) {
        // Most cells of a wide table are 0, which takes no room in either form.
        if (rowCount != TRIAL_ROWS - 1 && cell != null && cell.length() == 1 && cell.charAt(0) == '0') {
            rowCount++;
            return;
        }
        int row = rowCount;
        if (cell == null) {
            nulls.set(row);
        }
        String text = cell == null ? "" : cell;
        if (numbers != null && !addNumber(row, text)) {
            keepText();
        }
        rowCount++;
        if (numbers == null) {
            texts.put(row, text);
            if (rowCount == TRIAL_ROWS && !keepsText) {
                tryNumbers();
            }
        }
    }

    /** From here on the cells stay text. */
    public CellCollector keepText() {
        keepsText = true;
        if (numbers != null) {
            texts = TextColumn.spelled(NUMBERS, numbers.build(), rowCount);
            numbers = null;
        }
        return this;
    }

    private void tryNumbers() {
        List<String> others = new ArrayList<>();
        texts.forEachUnusual((row, cell) -> others.add(cell));
        long missing = others.stream().filter(MissingWords::isAny).count();
        if (2 * missing < rowCount && others.stream().allMatch(cell -> fits(cell, mark.parse(cell)))) {
            numbers = new Column.Builder();
            texts.forEachUnusual(this::addNumber);
            texts = null;
        }
    }

    private boolean addNumber(int row, String cell) {
        double number = mark.parse(cell);
        if (!fits(cell, number)) {
            return false;
        }
        mark.see(cell, places, row);
        numbers.add(row, number);
        return true;
    }

    /** The value of a code such as 0117, or of a long id, would lose some of its digits. */
    private static boolean fits(String cell, double number) {
        if (!Double.isFinite(number)) {
            return MissingWords.isAny(cell);
        }
        return !isZeroPadded(cell)
                && (cell.length() <= EXACT_DIGITS || cell.indexOf('.') >= 0 || cell.indexOf(',') >= 0);
    }

    public static boolean isZeroPadded(String cell) {
        return cell.length() > 1 && cell.charAt(0) == '0' && Character.isDigit(cell.charAt(1));
    }

    /** Puts the cells into a table's place for this column, in one of the two forms. */
    public void finish(RawTable table, int index) {
        if (numbers == null) {
            texts.markNulls(nulls);
            table.texts()[index] = texts.finish(rowCount);
        } else {
            table.coded()[index] = numbers.build();
        }
    }
}
