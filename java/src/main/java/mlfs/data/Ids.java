package mlfs.data;

import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Tells the columns that only name their rows. Such a column wins every ranking, and says nothing of new rows. */
public final class Ids {
    /** Up to this many values may be categories even if each occurs just once or twice. */
    private static final int FEW_VALUES = 20;

    private static final int FEWEST_DECLARED = 10;
    private static final int FEWEST_NUMBERS = 20;
    /** Measured values are without a tie one time in twenty, where chance would give this many. */
    private static final double TIES_EXPECTED = 3;

    private static final Pattern BETWEEN_WORDS = Pattern.compile("[^\\p{L}]+|(?<=\\p{Ll})(?=\\p{Lu})");
    private static final Set<String> NAMING =
            Set.of("id", "key", "index", "idx", "row", "rowid", "unnamed", "uid", "pk");
    private static final Set<String> TIMING = Set.of("year", "month", "week", "day", "date", "time", "timestamp");

    private Ids() {}

    /**
     * Whether most rows have a category of their own.
     *
     * @param declared whether the source calls the column a category, which a handful of rows cannot disprove
     */
    public static boolean isMostlyUnique(Feature feature, Column cells, int rowCount, boolean declared) {
        if (feature.values().size() < (declared ? FEWEST_DECLARED : 1)) {
            return false;
        }
        int[] counts = Cells.counts(cells, feature.values().size(), rowCount);
        long distinct = IntStream.of(counts).filter(count -> count > 0).count();
        long once = IntStream.of(counts).filter(count -> count == 1).count();
        int known = IntStream.of(counts).sum();
        return distinct > FEW_VALUES
                ? 2 * distinct > known
                : declared ? once >= FEWEST_DECLARED && once == known : 2 * once > known;
    }

    /**
     * Whether a column numbers the rows. Its cells are whole and all different. Either its name calls it an id, or they
     * are in order and lie too close for measurements, which would tie. A year or a day is never taken for one.
     */
    public static boolean numbersTheRows(String name, Column cells, int rowCount) {
        if (!isWhole(cells, rowCount)) {
            return false;
        }
        if (isNamedAsOne(name)) {
            return DoubleStream.of(cells.values()).distinct().count() == cells.size();
        }
        double span = Math.abs(cells.at(rowCount - 1) - cells.at(0));
        return isInOrder(cells, rowCount)
                && rowCount * (rowCount - 1.0) / 2 >= TIES_EXPECTED * span
                && words(name).noneMatch(TIMING::contains);
    }

    public static boolean isNamedAsOne(String name) {
        List<String> words = words(name).toList();
        // A price index is no id, and a row index is one.
        return !words.isEmpty()
                && (words.get(0).equals("id") || words.get(words.size() - 1).equals("id") || NAMING.containsAll(words));
    }

    /** Whether whole numbers rise or fall from each row to the next. */
    public static boolean isInOrder(Column cells, int rowCount) {
        if (!isWhole(cells, rowCount)) {
            return false;
        }
        double way = Math.signum(cells.at(1) - cells.at(0));
        return IntStream.range(1, rowCount).allMatch(row -> way * (cells.at(row) - cells.at(row - 1)) > 0);
    }

    private static boolean isWhole(Column cells, int rowCount) {
        return rowCount >= FEWEST_NUMBERS
                && cells.size() >= rowCount - 1
                && !cells.isBinary()
                && DoubleStream.of(cells.values()).allMatch(value -> value == Math.rint(value));
    }

    private static Stream<String> words(String name) {
        return BETWEEN_WORDS
                .splitAsStream(name)
                .filter(word -> !word.isEmpty())
                .map(word -> word.toLowerCase(Locale.ROOT));
    }
}
