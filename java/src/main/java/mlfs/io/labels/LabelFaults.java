package mlfs.io.labels;

import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import mlfs.common.InputException;
import mlfs.data.MissingWords;
import mlfs.io.ReadOptions;
import mlfs.io.labels.LabelColumns.Meaning;
import mlfs.io.labels.LabelColumns.Spelled;
import mlfs.io.source.Wording;
import mlfs.io.table.RawTable;

/** Refuses label columns whose cells do not say yes or no, and tells from their values how else to read them. */
final class LabelFaults {
    private static final int ROWS_COMPARED = 1000;

    private final List<Spelled> columns;
    private final RawTable table;

    private LabelFaults(List<Spelled> columns, RawTable table) {
        this.columns = columns;
        this.table = table;
    }

    static void check(List<Spelled> columns, RawTable table) {
        LabelFaults faults = new LabelFaults(columns, table);
        boolean zeros = columns.stream().anyMatch(column -> column.has(Meaning.NO));
        columns.stream().filter(column -> column.has(Meaning.OTHER)).findFirst().ifPresent(column -> {
            throw faults.otherValue(column);
        });
        for (Spelled column : columns) {
            if (zeros && column.has(Meaning.MINUS_ONE)) {
                throw new InputException(faults.first(column, Meaning.MINUS_ONE) + " Here -1 stands beside both 0 and"
                                + " 1, so it could mean unknown or no. To read it as unknown, add "
                                + ReadOptions.UNKNOWN_LABEL + " -1; to read it as 0, add " + ReadOptions.LABEL_THRESHOLD
                                + " 1")
                        .about(ReadOptions.UNKNOWN_LABEL, ReadOptions.LABEL_THRESHOLD);
            }
            if (column.has(Meaning.CROSS)
                    && Stream.of(Meaning.YES, Meaning.NO, Meaning.MINUS_ONE).anyMatch(column::has)) {
                throw new InputException(faults.first(column, Meaning.CROSS) + " Beside the column's other values that"
                                + " could mean yes, no or unknown. Write 1 or 0, or add " + ReadOptions.UNKNOWN_LABEL
                                + " x")
                        .about(ReadOptions.UNKNOWN_LABEL);
            }
        }
    }

    private static int earliest(Spelled column, Meaning meaning) {
        return column.occurring(meaning)
                .boxed()
                .min(Comparator.comparingInt(value -> column.firstRows()[value]))
                .orElseThrow();
    }

    private String first(Spelled column, Meaning meaning) {
        int value = earliest(column, meaning);
        return table.places().apply(column.firstRows()[value]) + ": label " + Wording.quoted(column.name())
                + " has the value " + Wording.quoted(column.values().get(value)) + ".";
    }

    private InputException otherValue(Spelled column) {
        int value = earliest(column, Meaning.OTHER);
        String fault = first(column, Meaning.OTHER);
        double[] numbers = columns.stream()
                .flatMap(own -> own.occurring(Meaning.OTHER).mapToObj(own.values()::get))
                .mapToDouble(LabelColumns::number)
                .toArray();
        if (Arrays.stream(numbers).allMatch(number -> number > 0 && number < 1)) {
            return new InputException(fault + " The label columns hold shares between 0 and 1. Say from which share a"
                            + " row has a label, as in " + ReadOptions.LABEL_THRESHOLD + " 0.5")
                    .about(ReadOptions.LABEL_THRESHOLD);
        }
        boolean numeric = Arrays.stream(numbers).noneMatch(Double::isNaN);
        String rule = fault + " A label is 0 or 1, true or false, yes or no, or ? if unknown.";
        if (numeric && table.rowCount() > 2 && column.firstRows()[value] == table.rowCount() - 1) {
            return new InputException(rule + " If the last row holds totals, remove it; else correct the cell.");
        }
        boolean stray =
                column.occurring(Meaning.OTHER).count() == 1 && (column.has(Meaning.YES) || column.has(Meaning.NO));
        String unless = stray
                ? " Correct the cell, or if it means unknown add "
                        + Wording.flags(
                                ReadOptions.UNKNOWN_LABEL,
                                List.of(column.values().get(value))) + "."
                : "";
        String scores = numeric
                ? " If the numbers are scores or counts, say from which a row has the label, as in "
                        + ReadOptions.LABEL_THRESHOLD + " 1."
                : "";
        return new InputException(rule + unless + " The column holds "
                        + Wording.names(values(column).toList()) + "." + scores + otherReadings())
                .about(ReadOptions.LABELS);
    }

    private static Stream<String> values(Spelled column) {
        return IntStream.range(0, column.values().size())
                .filter(value -> column.firstRows()[value] >= 0)
                .mapToObj(column.values()::get)
                .filter(value -> !value.isEmpty());
    }

    /** The likeliest comes first: levels share no value with the top one, and a row has no tag twice. */
    private String otherReadings() {
        List<String> names = List.of(columns.stream().map(Spelled::name).collect(Collectors.joining(",")));
        if (columns.size() > Wording.MOST_NAMES) {
            names = List.of("COLUMNS");
        }
        String tags = "if the cells are tags, " + Wording.flags(ReadOptions.LABEL_LIST, names);
        String levels = "if each column is one level of a path, " + Wording.flags(ReadOptions.LABEL_LEVELS, names);
        String values = "to make a label of each value, " + Wording.flags(ReadOptions.LABEL_VALUES, names);
        Set<String> top = values(columns.get(0)).collect(Collectors.toSet());
        List<String> readings;
        if (columns.size() == 1) {
            readings = List.of(tags, values);
        } else if (columns.stream().skip(1).flatMap(LabelFaults::values).noneMatch(top::contains)) {
            readings = List.of(levels, tags, values);
        } else {
            readings = repeatsInARow() ? List.of(values, tags, levels) : List.of(tags, levels, values);
        }
        return " In place of " + ReadOptions.LABELS + " give: " + String.join("; ", readings);
    }

    private boolean repeatsInARow() {
        return IntStream.range(0, Math.min(table.rowCount(), ROWS_COMPARED)).anyMatch(row -> {
            Set<String> seen = new HashSet<>();
            return columns.stream()
                    .limit(Wording.MOST_NAMES)
                    .filter(column -> !Double.isNaN(column.cells().at(row)))
                    .map(column -> column.values().get((int) column.cells().at(row)))
                    .anyMatch(value -> !MissingWords.isAny(value) && !seen.add(value));
        });
    }
}
