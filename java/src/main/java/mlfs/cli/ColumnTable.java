package mlfs.cli;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import mlfs.io.assembly.ColumnSummary;

/** How {@code info} shows the columns of a table. */
final class ColumnTable {
    static final List<String> HEADER = List.of("column", "role", "kind", "features", "missing", "example", "reason");

    private static final int MOST_SHOWN = 40;
    private static final int EXAMPLE_LENGTH = 30;

    private ColumnTable() {}

    static List<List<?>> rows(List<ColumnSummary> columns) {
        return columns.stream()
                .<List<?>>map(column -> row(column, column.example()))
                .toList();
    }

    private static List<?> row(ColumnSummary column, String example) {
        return Arrays.asList(
                column.name(),
                column.role(),
                Objects.toString(column.kind(), null),
                column.features(),
                column.missing(),
                example,
                column.reason());
    }

    static String inOneCell(ColumnSummary column) {
        return column.role().equals(ColumnSummary.FEATURE)
                ? column.kind().toString()
                : column.role() + (column.reason() == null ? "" : ": " + column.reason());
    }

    /** In a wide table, columns that were read alike share a line. */
    static void print(List<ColumnSummary> columns, Output output) {
        if (columns.isEmpty()) {
            return;
        }
        output.say("");
        List<ColumnSummary> shown = columns;
        if (columns.size() > MOST_SHOWN) {
            output.say(columns.size() + " columns, by how they were read. --format json lists them all.");
            shown = columns.stream()
                    .collect(Collectors.groupingBy(
                            column -> Arrays.asList(column.role(), column.kind(), column.reason()),
                            LinkedHashMap::new,
                            Collectors.toList()))
                    .values()
                    .stream()
                    .map(ColumnTable::together)
                    .toList();
        }
        output.rows(
                HEADER,
                shown.stream()
                        .<List<?>>map(column -> row(column, cut(column.example())))
                        .toList());
    }

    private static ColumnSummary together(List<ColumnSummary> alike) {
        ColumnSummary first = alike.get(0);
        return new ColumnSummary(
                first.name() + (alike.size() == 1 ? "" : " and " + (alike.size() - 1) + " more"),
                first.role(),
                first.kind(),
                alike.stream().mapToInt(ColumnSummary::features).sum(),
                alike.stream().mapToLong(ColumnSummary::missing).sum(),
                first.example(),
                first.reason());
    }

    private static String cut(String example) {
        return example == null || example.codePointCount(0, example.length()) <= EXAMPLE_LENGTH
                ? example
                : example.substring(0, example.offsetByCodePoints(0, EXAMPLE_LENGTH)) + "...";
    }
}
