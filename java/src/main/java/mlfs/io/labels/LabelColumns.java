package mlfs.io.labels;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import mlfs.common.Job;
import mlfs.common.Options;
import mlfs.data.Cells;
import mlfs.data.Column;
import mlfs.data.Feature;
import mlfs.data.Labels;
import mlfs.data.MissingWords;
import mlfs.io.ReadOptions;
import mlfs.io.source.Wording;
import mlfs.io.table.RawTable;
import mlfs.io.table.Typed;

/** Columns that each hold one label. They are read together, as the others decide what -1 or nothing means. */
public final class LabelColumns {
    /** What a value says by itself. */
    enum Meaning {
        YES,
        NO,
        UNKNOWN,
        EMPTY,
        MINUS_ONE,
        /** An x is a tick where it stands alone, and beside anything else could as well be a cross. */
        CROSS,
        OTHER
    }

    /** A column as its distinct values, of which those with a first row of -1 do not occur. */
    record Spelled(String name, List<String> values, Column cells, int[] firstRows, Meaning[] meanings) {
        IntStream occurring(Meaning meaning) {
            return IntStream.range(0, firstRows.length)
                    .filter(value -> firstRows[value] >= 0 && meanings[value] == meaning);
        }

        boolean has(Meaning meaning) {
            return occurring(meaning).findAny().isPresent();
        }
    }

    private static final Set<String> TICKS =
            Set.of("\u2713", "\u2714", "\u2714\uFE0F", "\u221A", "\u2611", "\u2705", "+", "*");

    private final RawTable table;
    private final Options options;
    private final Job job;
    private final List<Spelled> columns;

    LabelColumns(List<Typed> given, RawTable table, Options options, Job job) {
        this.table = table;
        this.options = options;
        this.job = job;
        this.columns = given.stream().map(this::spelled).toList();
    }

    /** The labels that these fields of a table hold. */
    public static List<Column> read(RawTable table, Collection<Integer> fields, Options options, Job job) {
        return new LabelColumns(fields.stream().map(table::spellings).toList(), table, options, job).read();
    }

    static boolean emptyIsUnknown(Options options) {
        return options.all(ReadOptions.UNKNOWN_LABEL).stream().anyMatch(word -> word.isEmpty() || word.equals("empty"));
    }

    private Spelled spelled(Typed given) {
        Typed nominal = given.feature().isNumeric() ? asNominal(given) : given;
        String name = given.feature().name();
        List<String> values = nominal.feature().values();
        return new Spelled(
                name,
                values,
                nominal.cells(),
                Cells.firstRows(nominal.cells(), values.size(), table.rowCount()),
                values.stream().map(value -> meaning(value.strip(), name)).toArray(Meaning[]::new));
    }

    private static Typed asNominal(Typed numeric) {
        Column cells = numeric.cells();
        String name = numeric.feature().name();
        if (cells.isBinary()) {
            return new Typed(Feature.zeroOne(name), cells);
        }
        Map<Double, Integer> indexes = new LinkedHashMap<>(Map.of(0.0, 0));
        double[] coded = Arrays.stream(cells.values())
                .map(number -> Double.isNaN(number) ? number : indexes.computeIfAbsent(number, key -> indexes.size()))
                .toArray();
        List<String> values = indexes.keySet().stream().map(Cells::text).toList();
        return new Typed(Feature.nominal(name, values), new Column(cells.rows(), coded));
    }

    static double number(String value) {
        return Cells.number(value.replace(',', '.').replace('\u2212', '-'));
    }

    private Meaning meaning(String value, String label) {
        if (value.isEmpty()) {
            return emptyIsUnknown(options) ? Meaning.UNKNOWN : Meaning.EMPTY;
        }
        double number = number(value);
        if (MissingWords.isAny(value)
                || options.all(ReadOptions.UNKNOWN_LABEL).stream()
                        .anyMatch(word -> word.equalsIgnoreCase(value) || number(word) == number)) {
            return Meaning.UNKNOWN;
        }
        if (options.has(ReadOptions.LABEL_THRESHOLD) && !Double.isNaN(number)) {
            return number >= options.get(ReadOptions.LABEL_THRESHOLD) ? Meaning.YES : Meaning.NO;
        }
        double truth = Labels.truth(value);
        if (truth == 0 || truth == 1) {
            return truth == 1 ? Meaning.YES : Meaning.NO;
        }
        if (!Double.isNaN(number)) {
            return number == -1 ? Meaning.MINUS_ONE : Meaning.OTHER;
        }
        if (value.matches("[xX\u00D7]")) {
            return Meaning.CROSS;
        }
        return TICKS.contains(value) || value.equalsIgnoreCase(label) ? Meaning.YES : Meaning.OTHER;
    }

    List<Column> read() {
        LabelFaults.check(columns, table);
        boolean onlyMarks =
                !anyHas(Meaning.NO) && !anyHas(Meaning.MINUS_ONE) && (anyHas(Meaning.YES) || anyHas(Meaning.CROSS));
        List<String> emptyAsZero = new ArrayList<>();
        List<Column> labels = new ArrayList<>();
        for (Spelled column : columns) {
            boolean marked = column.has(Meaning.EMPTY)
                    && !column.has(Meaning.NO)
                    && !column.has(Meaning.MINUS_ONE)
                    && (onlyMarks || column.has(Meaning.YES) || column.has(Meaning.CROSS));
            if (marked) {
                emptyAsZero.add(column.name());
            }
            double[] truths = Stream.of(column.meanings())
                    .mapToDouble(meaning -> switch (meaning) {
                        case YES, CROSS -> 1;
                        case UNKNOWN -> Double.NaN;
                        case EMPTY -> marked ? 0 : Double.NaN;
                        default -> 0;
                    })
                    .toArray();
            labels.add(Cells.recode(column.cells(), truths, table.rowCount()));
        }
        if (!emptyAsZero.isEmpty()) {
            job.notice("These labels are marked or empty, and never 0, so an empty cell is read as 0: "
                    + Wording.names(emptyAsZero) + ". If it means unknown, add " + ReadOptions.UNKNOWN_LABEL
                    + " empty");
        }
        return labels;
    }

    private boolean anyHas(Meaning meaning) {
        return columns.stream().anyMatch(column -> column.has(meaning));
    }
}
