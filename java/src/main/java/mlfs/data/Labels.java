package mlfs.data;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import mlfs.common.InputException;

/** Makes label columns from what users give, and keeps them true to their hierarchy. */
public final class Labels {
    /** Names a row for data that came from no file. */
    public static final IntFunction<String> BY_ROW = row -> "Data row " + (row + 1);

    private static final double INVALID = -1;

    private Labels() {}

    /**
     * The label that a numeric or nominal column spells, read from its values' text and never from their order.
     *
     * @param place names a row in an error
     */
    public static Column from(Feature declared, Column cells, int rowCount, IntFunction<String> place) {
        if (declared.isNumeric() && isSigns(cells, rowCount)) {
            return Column.of(
                    Arrays.stream(cells.values()).map(sign -> Math.max(sign, 0)).toArray());
        }
        if (declared.isNumeric()) {
            for (int entry = 0; !cells.isBinary() && entry < cells.size(); entry++) {
                double value = cells.value(entry);
                if (value != 1 && !Double.isNaN(value)) {
                    throw notZeroOne(place.apply(cells.rows()[entry]), declared, Cells.text(value));
                }
            }
            return cells;
        }
        if (declared.isZeroOne()) {
            return cells;
        }
        boolean signs = declared.values().stream().allMatch(value -> Math.abs(Cells.number(value)) == 1);
        double[] truths = declared.values().stream()
                .mapToDouble(value -> signs ? Math.max(Cells.number(value), 0) : truth(value))
                .toArray();
        int[] firstRows = Cells.firstRows(cells, truths.length, rowCount);
        int wrong = -1;
        for (int value = 0; value < truths.length; value++) {
            if (truths[value] == INVALID
                    && firstRows[value] >= 0
                    && (wrong < 0 || firstRows[value] < firstRows[wrong])) {
                wrong = value;
            }
        }
        if (wrong >= 0) {
            throw notZeroOne(
                    place.apply(firstRows[wrong]), declared, declared.values().get(wrong));
        }
        return Cells.recode(cells, truths, rowCount);
    }

    /** Whether the column has -1 and +1, and no 0. */
    private static boolean isSigns(Column cells, int rowCount) {
        return !cells.isBinary()
                && cells.size() == rowCount
                && Arrays.stream(cells.values()).allMatch(value -> Math.abs(value) == 1 || Double.isNaN(value));
    }

    /** 1 or 0 for a spelling of yes or no, NaN for a question mark, and else a negative number. */
    public static double truth(String text) {
        return switch (text.strip().toLowerCase(Locale.ROOT)) {
            case "1", "true", "yes", "t", "y", "checked" -> 1;
            case "0", "false", "no", "f", "n", "unchecked" -> 0;
            case "?" -> Double.NaN;
            default -> {
                double number = Cells.number(text.replace(',', '.'));
                yield (number == 0 || number == 1) && !text.matches(".*,\\d{3}") ? number : INVALID;
            }
        };
    }

    private static InputException notZeroOne(String place, Feature label, String value) {
        return new InputException(place + ": label '" + label.name() + "' has the value '" + value
                + "'. A label is 0 or 1, true or false, yes or no, or ? if unknown."
                + " Correct the cell, or check that this column is meant to be a label.");
    }

    /** Refuses the first row that has a label but not one of its parents. An unknown parent passes. */
    public static void checkAncestors(Dataset data, IntFunction<String> place) {
        Hierarchy hierarchy = data.hierarchy();
        int firstRow = Integer.MAX_VALUE;
        String fault = null;
        for (int child = 0; child < hierarchy.size(); child++) {
            for (int parent : hierarchy.parents(child)) {
                int[] orphans = RowSets.difference(
                        data.labels().get(child).presentRows(),
                        data.labels().get(parent).rows());
                if (orphans.length > 0 && orphans[0] < firstRow) {
                    firstRow = orphans[0];
                    fault = "'" + hierarchy.name(child) + "' is set but its parent '" + hierarchy.name(parent);
                }
            }
        }
        if (fault != null) {
            throw new InputException(place.apply(firstRow) + ": " + fault
                    + "' is not. Correct the row, or repair all such rows with --add-ancestors.");
        }
    }

    /** The label columns with every ancestor of a row's labels set too. */
    public static List<Column> withAncestors(Hierarchy hierarchy, List<Column> labels) {
        if (hierarchy.isFlat()) {
            return labels;
        }
        List<Column> columns = new ArrayList<>(labels);
        int[] topDown = hierarchy.topDown();
        for (int i = topDown.length - 1; i >= 0; i--) {
            int parent = topDown[i];
            int[] below = allPositives(IntStream.of(hierarchy.children(parent))
                    .mapToObj(columns::get)
                    .toList());
            if (below.length > 0) {
                columns.set(parent, withPositives(columns.get(parent), below));
            }
        }
        return columns;
    }

    private static int[] allPositives(List<Column> labels) {
        List<int[]> each = labels.stream().map(Column::presentRows).toList();
        int[] all = new int
                [Math.toIntExact(each.stream().mapToLong(rows -> rows.length).sum())];
        int filled = 0;
        for (int[] rows : each) {
            System.arraycopy(rows, 0, all, filled, rows.length);
            filled += rows.length;
        }
        // The library's sort merges rising runs.
        Arrays.sort(all);
        return all;
    }

    /** {@code positive} rises, and may repeat a row. */
    private static Column withPositives(Column label, int[] positive) {
        Column.Builder column = new Column.Builder();
        int entry = 0;
        for (int row : positive) {
            for (; entry < label.size() && label.rows()[entry] < row; entry++) {
                column.add(label.rows()[entry], label.value(entry));
            }
            column.add(row, 1);
        }
        for (; entry < label.size(); entry++) {
            column.add(label.rows()[entry], label.value(entry));
        }
        return column.build();
    }

    /** The paper's tree: each label keeps only the parent with the most rows, the earliest among equals. */
    public static Dataset asTree(Dataset data) {
        int[] counts = data.labels().stream()
                .mapToInt(label -> label.presentRows().length)
                .toArray();
        int[][] parents = IntStream.range(0, counts.length)
                .mapToObj(label -> IntStream.of(data.hierarchy().parents(label))
                        .reduce((best, other) -> counts[other] > counts[best] ? other : best)
                        .stream()
                        .toArray())
                .toArray(int[][]::new);
        return data.withLabels(new Hierarchy(data.hierarchy().names(), parents), data.labels());
    }

    /** Only the given labels. The children of a dropped label go to its nearest kept ancestors. */
    public static Hierarchy keep(Hierarchy hierarchy, BitSet kept) {
        int[] labels = kept.stream().toArray();
        int[] position = new int[hierarchy.size()];
        IntStream.range(0, labels.length).forEach(i -> position[labels[i]] = i);
        int[][] keptAbove = new int[hierarchy.size()][];
        for (int label : hierarchy.topDown()) {
            keptAbove[label] = IntStream.of(hierarchy.parents(label))
                    .flatMap(parent ->
                            kept.get(parent) ? IntStream.of(position[parent]) : IntStream.of(keptAbove[parent]))
                    .distinct()
                    .toArray();
        }
        return new Hierarchy(
                IntStream.of(labels).mapToObj(hierarchy::name).toList(),
                IntStream.of(labels).mapToObj(label -> keptAbove[label]).toArray(int[][]::new));
    }
}
