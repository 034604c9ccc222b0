package mlfs.io;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;

/**
 * Lines of CSV: numbers at full precision, and nothing for NaN. Text that a spreadsheet would run as a formula gets an
 * apostrophe in front, which our readers take off again.
 */
public final class Csv {
    /** Apostrophes of the text's own get one more, so that taking one off is exact. */
    private static final Pattern FORMULA = Pattern.compile("'*+([\\t\\r]|\\s*+[=+\\-@\\uFF1D\\uFF0B\\uFF0D\\uFF20])");

    private static final Pattern NEGATIVE_NUMBER = Pattern.compile("-(\\d++(\\.\\d*+)?|\\.\\d++)([eE][+-]?\\d++)?");

    private Csv() {}

    public static String line(List<?> cells) {
        Object[] values = cells.stream().map(Csv::inert).toArray();
        StringBuilder line = new StringBuilder();
        try {
            for (int i = 0; i < values.length; i++) {
                CSVFormat.DEFAULT.print(values[i], line, i == 0);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return line.append('\n').toString();
    }

    private static Object inert(Object cell) {
        if (cell instanceof String text && isLive(text)) {
            return "'" + text;
        }
        return cell instanceof Double number && number.isNaN() ? null : cell;
    }

    private static boolean isLive(String text) {
        return FORMULA.matcher(text).lookingAt()
                && !NEGATIVE_NUMBER.matcher(text).matches();
    }

    /** The text that {@link #line} was given for this cell. */
    public static String restored(String cell) {
        return cell.startsWith("'") && isLive(cell.substring(1)) ? cell.substring(1) : cell;
    }
}
