package mlfs.data;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Locale;
import java.util.regex.Pattern;

/** Converts cells between text, numbers and the indexes of nominal values. */
public final class Cells {
    private static final Pattern NUMBER = Pattern.compile("[+-]?+(\\d++\\.?+\\d*+|\\.\\d++)([eE][+-]?+\\d++)?+");

    private Cells() {}

    /** The number that the text spells in decimal notation, or NaN. */
    public static double number(String text) {
        return NUMBER.matcher(text).matches() ? Double.parseDouble(text) : Double.NaN;
    }

    /** The same, where true is 1 and false is 0: a column of flags is words in the file that a data frame saves. */
    public static double numberOrFlag(String text) {
        return text.equalsIgnoreCase("true") ? 1 : text.equalsIgnoreCase("false") ? 0 : number(text);
    }

    /** Spreadsheets rewrite {@code true} as {@code TRUE} and {@code 2.0} as {@code 2}. This spells both alike. */
    public static String loosely(String value) {
        double number = numberOrFlag(value);
        return Double.isNaN(number) ? value.toLowerCase(Locale.ROOT) : Double.toString(number);
    }

    /** A number as people write it: without an exponent or a needless fraction. */
    public static String text(double number) {
        if (number == (int) number) {
            return Integer.toString((int) number);
        }
        return Double.isFinite(number)
                ? BigDecimal.valueOf(number).stripTrailingZeros().toPlainString()
                : Double.toString(number);
    }

    /** A nominal column with the value at index {@code i} replaced by {@code byIndex[i]}. */
    public static Column recode(Column column, double[] byIndex, int rowCount) {
        boolean same = true;
        for (int index = 0; index < byIndex.length; index++) {
            same &= byIndex[index] == index;
        }
        if (same) {
            return column;
        }
        Column.Builder recoded = new Column.Builder();
        int next = 0;
        for (int entry = 0; entry <= column.size(); entry++) {
            int row = entry < column.size() ? column.rows()[entry] : rowCount;
            for (; byIndex[0] != 0 && next < row; next++) {
                recoded.add(next, byIndex[0]);
            }
            if (entry < column.size()) {
                double index = column.value(entry);
                recoded.add(row, Double.isNaN(index) ? index : byIndex[(int) index]);
                next = row + 1;
            }
        }
        return recoded.build();
    }

    /** For each of a nominal column's values, the first row that holds it, or -1. */
    public static int[] firstRows(Column column, int valueCount, int rowCount) {
        int[] first = new int[valueCount];
        Arrays.fill(first, -1);
        int firstGap = column.size();
        for (int entry = column.size() - 1; entry >= 0; entry--) {
            if (!Double.isNaN(column.value(entry))) {
                first[(int) column.value(entry)] = column.rows()[entry];
            }
            if (column.rows()[entry] != entry) {
                firstGap = entry;
            }
        }
        if (firstGap < rowCount) {
            first[0] = firstGap;
        }
        return first;
    }

    /** For each of a nominal column's values, the number of rows that hold it. */
    public static int[] counts(Column column, int valueCount, int rowCount) {
        int[] counts = new int[valueCount];
        counts[0] = rowCount - column.size();
        for (int entry = 0; entry < column.size(); entry++) {
            if (!Double.isNaN(column.value(entry))) {
                counts[(int) column.value(entry)]++;
            }
        }
        return counts;
    }

    public static Column allMissing(int rowCount) {
        return recode(Column.EMPTY, new double[] {Double.NaN}, rowCount);
    }
}
