package mlfs.io.assembly;

import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import mlfs.common.Job;
import mlfs.data.Column;
import mlfs.data.Dataset;
import mlfs.data.Kind;
import mlfs.io.table.RawTable;

/** Spreadsheets often end in a row of totals, which would be read as one more example. */
final class TotalsRow {
    private static final Pattern CAPTION =
            Pattern.compile("(?iu)((grand|sub|overall) ?)?(totals?|sum|summe|gesamt|totale|totaal|"
                    + "\u5408\u8BA1|\u603B\u8BA1|\u5408\u8A08):?");
    private static final int FEWEST_ROWS = 4;

    /** Totals are often rounded. */
    private static final double TOLERANCE = 1e-3;

    private TotalsRow() {}

    /** Looks for a cell such as "Total" that no other row has. */
    static boolean hasCaption(RawTable table) {
        int last = table.rowCount() - 1;
        return last > 0
                && Stream.of(table.texts())
                        .filter(Objects::nonNull)
                        .anyMatch(cells ->
                                CAPTION.matcher(cells.get(last)).matches() && cells.indexOf(cells.get(last)) == last);
    }

    /** Whether at least half of the numeric features end in the sum of their other cells. */
    static boolean hasSums(Dataset data) {
        List<Column> numeric = IntStream.range(0, data.featureCount())
                .filter(index -> !data.features().get(index).isBinary()
                        && data.feature(index).isNumeric()
                        && data.feature(index).kind() == Kind.NUMBER)
                .mapToObj(data.features()::get)
                .filter(column -> !Double.isNaN(column.at(data.rowCount() - 1)))
                .toList();
        long sums = numeric.stream()
                .filter(column -> endsInSum(column, data.rowCount() - 1))
                .count();
        return sums > 0 && 2 * sums >= numeric.size();
    }

    private static boolean endsInSum(Column column, int last) {
        if (column.size() < FEWEST_ROWS || column.at(last) == 0) {
            return false;
        }
        double sum = IntStream.range(0, column.size() - 1)
                .mapToDouble(column::value)
                .filter(Double::isFinite)
                .sum();
        return Math.abs(sum - column.at(last)) <= TOLERANCE * Math.abs(sum);
    }

    static void warn(RawTable table, Job job) {
        job.notice(table.places().apply(table.rowCount() - 1)
                + ": the last row looks like totals, but is read as an example. If it is none, remove it.");
    }
}
