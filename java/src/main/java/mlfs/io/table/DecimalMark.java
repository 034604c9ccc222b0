package mlfs.io.table;

import java.util.List;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import mlfs.common.InputException;
import mlfs.common.Job;
import mlfs.io.source.Decimal;
import mlfs.io.source.Wording;

/** Holds a file to one decimal mark: beside 1,5 the cell 1.234 could as well be a thousand and more. */
public final class DecimalMark {
    private static final Pattern THOUSANDS = Pattern.compile("[+-]?[1-9]\\d{0,2}[,.]\\d{3}");

    private final boolean commaAllowed;
    private String firstPoint;
    private String firstComma;
    private boolean surelyDecimal;

    public DecimalMark(boolean commaAllowed) {
        this.commaAllowed = commaAllowed;
    }

    static DecimalMark forAll(List<RawTable> tables) {
        return new DecimalMark(tables.stream().anyMatch(table -> table.decimalMark().commaAllowed));
    }

    /** The number that a cell spells, or NaN. */
    public double parse(String cell) {
        char[] chars = (commaAllowed ? cell.replace(',', '.') : cell).toCharArray();
        return Decimal.parse(chars, 0, chars.length);
    }

    /** Takes note of the mark in a cell that is used as a number. */
    public void see(String cell, IntFunction<String> places, int row) {
        if (!commaAllowed) {
            return;
        }
        boolean point = cell.indexOf('.') >= 0;
        boolean comma = cell.indexOf(',') >= 0;
        if (point && firstPoint == null) {
            firstPoint = places.apply(row) + " has " + Wording.quoted(cell);
        }
        if (comma && firstComma == null) {
            firstComma = places.apply(row) + " has " + Wording.quoted(cell);
        }
        surelyDecimal =
                surelyDecimal || (point || comma) && !THOUSANDS.matcher(cell).matches();
        if (firstPoint != null && firstComma != null) {
            throw new InputException("Decimal commas and points are mixed: " + firstComma + ", but " + firstPoint
                    + ". Use one of them throughout, and no mark between thousands.");
        }
    }

    public void warnIfInDoubt(Job job) {
        String first = firstComma == null ? firstPoint : firstComma;
        if (first != null && !surelyDecimal) {
            job.notice(first + ". That is read as a decimal mark; if it marks thousands, remove all such marks.");
        }
    }
}
