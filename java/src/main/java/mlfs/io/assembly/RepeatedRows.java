package mlfs.io.assembly;

import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import mlfs.common.InputException;
import mlfs.common.Job;
import mlfs.data.Column;
import mlfs.io.ReadOptions;
import mlfs.io.source.Wording;
import mlfs.io.table.Field;
import mlfs.io.table.RawTable;
import mlfs.io.table.TableHeader;

/** The rows of a long table, which repeats an item once for each of its labels. */
final class RepeatedRows {
    private record Cell(int group, Object value) {}

    private final RawTable table;
    private final LabelledTable labelled;
    private final int id;
    private final BitSet described;

    /** Rows with the same number agree in every column that was compared so far. */
    private final int[] groups;

    private int groupCount = 1;

    /**
     * @param id the column that names the items, or {@link TableHeader#ABSENT} if equal rows are one item
     * @param described the columns that describe an item
     */
    RepeatedRows(LabelledTable labelled, int id, BitSet described) {
        this.table = labelled.table();
        this.labelled = labelled;
        this.id = id;
        this.described = described;
        this.groups = new int[table.rowCount()];
    }

    private void compare(int column) {
        if (!table.has(column) || table.fields().get(column).name().equals(Field.unnamed(column))) {
            return;
        }
        if (table.coded()[column] != null) {
            compare(table.coded()[column]);
        } else {
            Map<Cell, Integer> split = new HashMap<>();
            table.text(column).forEachUnusual((row, text) -> regroup(row, text, split));
        }
    }

    private void compare(Column cells) {
        Map<Cell, Integer> split = new HashMap<>();
        for (int entry = 0; entry < cells.size(); entry++) {
            regroup(cells.rows()[entry], cells.value(entry), split);
        }
    }

    private void regroup(int row, Object value, Map<Cell, Integer> split) {
        groups[row] = split.computeIfAbsent(new Cell(groups[row], value), cell -> groupCount++);
    }

    /** For each row the first that is in its group. */
    private int[] firstRows() {
        Map<Integer, Integer> first = new HashMap<>();
        return IntStream.range(0, groups.length)
                .map(row -> first.computeIfAbsent(groups[row], group -> row))
                .toArray();
    }

    /**
     * Says so if items repeat with other labels, since each would then be a negative of its own labels.
     *
     * @param keys the columns by which an item is known even if its rows differ elsewhere
     */
    void warn(IntStream keys, Job job) {
        keys.forEach(this::compare);
        if (IntStream.of(groups).distinct().count() == groups.length) {
            return;
        }
        int[] byKeys = groups.clone();
        described.stream().forEach(this::compare);
        long items = itemsWithOtherLabels();
        String same = "text and features";
        String first = "";
        if (items == 0) {
            System.arraycopy(byKeys, 0, groups, 0, groups.length);
            items = labelled.hasOneTagARow() ? itemsWithOtherLabels() : 0;
            // One pair of rows may share a short text by chance.
            items = items > 1 ? items : 0;
            same = id == TableHeader.ABSENT ? "text" : "name";
            first = ReadOptions.IGNORE + " for the columns in which they differ, and ";
        }
        if (items > 0) {
            job.notice(Wording.count(items, id == TableHeader.ABSENT ? "row" : "id")
                    + (items == 1 ? " repeats" : " repeat") + " with the same " + same
                    + " but different tags, and each repeat is read as a row of its own. To merge them into one row"
                    + " with all the tags, add " + first + ReadOptions.MERGE_ROWS);
        }
    }

    private long itemsWithOtherLabels() {
        int[] first = firstRows();
        labelled.labels().forEach(this::compare);
        return IntStream.range(0, first.length)
                .filter(row -> groups[row] != groups[first[row]])
                .map(row -> first[row])
                .distinct()
                .count();
    }

    /** Each item's first row, with every label that any of its rows has. */
    LabelledTable merged() {
        int[] first;
        if (id == TableHeader.ABSENT) {
            described.stream().forEach(this::compare);
            first = firstRows();
        } else {
            int blank = table.texts()[id].indexOf("");
            if (blank >= 0) {
                throw new InputException(table.places().apply(blank) + ": the id is empty, so the row cannot be merged."
                                + " Write the id in each of an item's rows.")
                        .about(ReadOptions.MERGE_ROWS);
            }
            compare(id);
            first = firstRows();
            described.stream().forEach(column -> requireAgreement(column, first));
        }
        int[] kept = IntStream.range(0, first.length)
                .filter(row -> first[row] == row)
                .toArray();
        int[] items =
                IntStream.of(first).map(row -> Arrays.binarySearch(kept, row)).toArray();
        int[] sizes = new int[kept.length];
        IntStream.of(items).forEach(item -> sizes[item]++);
        return new LabelledTable(
                table.within(kept),
                labelled.hierarchy(),
                labelled.labels().stream()
                        .map(label -> merged(label, items, sizes))
                        .toList());
    }

    private void requireAgreement(int column, int[] first) {
        compare(column);
        for (int row = 0; row < first.length; row++) {
            if (groups[row] != groups[first[row]]) {
                String name = table.fields().get(column).name();
                throw new InputException(table.places().apply(row) + ": the id "
                                + Wording.quoted(table.texts()[id].get(row))
                                + " repeats with another value of " + Wording.quoted(name) + ", so its rows cannot be"
                                + " merged. Make them agree, or add "
                                + Wording.flags(ReadOptions.IGNORE, List.of(name)))
                        .about(ReadOptions.MERGE_ROWS, ReadOptions.IGNORE);
            }
        }
    }

    /** A label of an item is unknown only if it is in all the item's rows. */
    private static Column merged(Column label, int[] items, int[] sizes) {
        Map<Integer, Double> cells = new TreeMap<>();
        Map<Integer, Integer> unknown = new HashMap<>();
        for (int row : label.missingRows()) {
            if (unknown.merge(items[row], 1, Integer::sum) == sizes[items[row]]) {
                cells.put(items[row], Double.NaN);
            }
        }
        IntStream.of(label.presentRows()).forEach(row -> cells.put(items[row], 1.0));
        Column.Builder merged = new Column.Builder();
        cells.forEach(merged::add);
        return merged.build();
    }
}
