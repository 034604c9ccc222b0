package mlfs.io.assembly;

import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import mlfs.data.Column;
import mlfs.data.InputColumn;
import mlfs.data.Kind;
import mlfs.io.blocks.RawColumn;
import mlfs.io.source.Wording;
import mlfs.io.table.RawTable;
import mlfs.io.table.Typed;

/**
 * How one column of a table was read.
 *
 * @param role feature, labels or left out
 * @param kind null for labels, and for a column of no kind that is read
 * @param features how many it gives
 * @param example its first cell that is not missing, or null
 * @param reason why it is left out, or null
 */
public record ColumnSummary(
        String name, String role, Kind kind, int features, long missing, String example, String reason) {
    public static final String FEATURE = "feature";
    public static final String LABELS = "labels";
    public static final String LEFT_OUT = "left out";

    /** {@code made} are the column's features. */
    static ColumnSummary of(RawColumn column, String role, Kind kind, List<Typed> made, String reason) {
        RawTable table = column.table();
        int index = column.index();
        Column numbers = !made.isEmpty() && !kind.isOpen() ? made.get(0).cells() : table.coded()[index];
        InputColumn input = column.as(kind == null ? Kind.CATEGORY : kind);
        IntPredicate isMissing =
                numbers == null ? row -> input.isMissing(table.cell(index, row)) : row -> Double.isNaN(numbers.at(row));
        int missing = numbers == null
                ? (int) IntStream.range(0, table.rowCount()).filter(isMissing).count()
                : numbers.missingRows().length;
        String example = IntStream.range(0, table.rowCount())
                .filter(isMissing.negate())
                .mapToObj(row -> table.cell(index, row))
                .findFirst()
                .map(Wording::shortened)
                .orElse(null);
        return new ColumnSummary(column.name(), role, kind, made.size(), missing, example, reason);
    }
}
