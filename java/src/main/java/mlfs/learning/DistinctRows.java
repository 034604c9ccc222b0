package mlfs.learning;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import mlfs.data.Column;
import mlfs.data.Dataset;

/**
 * The distinct rows of some columns. With few sparse columns most rows are equal, so one of each can be fitted or
 * predicted in place of them all.
 *
 * @param patternOf for each row, its index among the distinct ones
 * @param firstRows where each distinct row first occurs, rising
 */
public record DistinctRows(int[] patternOf, int[] firstRows) {
    private record Cell(int group, double value) {}

    /** Splits the rows into groups one column at a time, which costs one step for each non-zero. */
    public static DistinctRows of(List<Column> columns, int rowCount) {
        int[] groupOf = new int[rowCount];
        int[] splitInto = new int[16];
        int groups = 1;
        for (Column column : columns) {
            int firstNew = groups;
            Map<Cell, Integer> byValue = column.isBinary() ? null : new HashMap<>();
            for (int entry = 0; entry < column.size(); entry++) {
                int row = column.rows()[entry];
                int group = groupOf[row];
                if (byValue != null) {
                    splitInto[group] = byValue.computeIfAbsent(
                            new Cell(group, column.value(entry)), cell -> firstNew + byValue.size());
                    groups = firstNew + byValue.size();
                } else if (splitInto[group] < firstNew) {
                    splitInto[group] = groups++;
                }
                groupOf[row] = splitInto[group];
                if (groups == splitInto.length) {
                    splitInto = Arrays.copyOf(splitInto, 2 * groups);
                }
            }
        }
        int[] patternOfGroup = splitInto;
        Arrays.fill(patternOfGroup, -1);
        Column.Builder firstRows = new Column.Builder();
        int patterns = 0;
        for (int row = 0; row < rowCount; row++) {
            if (patternOfGroup[groupOf[row]] < 0) {
                patternOfGroup[groupOf[row]] = patterns++;
                firstRows.add(row, 1);
            }
            groupOf[row] = patternOfGroup[groupOf[row]];
        }
        return new DistinctRows(groupOf, firstRows.build().rows());
    }

    public static boolean suits(List<Column> columns) {
        return columns.stream().allMatch(Column::isBinary);
    }

    /** The problem with equal rows merged into one that has their total weight, if all its features are 0/1. */
    public static Dataset merge(Dataset problem) {
        if (!suits(problem.features())) {
            return problem;
        }
        List<Column> columns = new ArrayList<>(problem.features());
        columns.addAll(problem.labels());
        DistinctRows distinct = of(columns, problem.rowCount());
        if (distinct.count() == problem.rowCount()) {
            return problem;
        }
        double[] weights = new double[distinct.count()];
        for (int row = 0; row < problem.rowCount(); row++) {
            weights[distinct.patternOf[row]] += problem.weight(row);
        }
        return new Dataset(
                problem.name(),
                problem.schema(),
                distinct.count(),
                distinct.keep(problem.features()),
                distinct.keep(problem.labels()),
                weights,
                Map.of());
    }

    public int count() {
        return firstRows.length;
    }

    public List<Column> keep(List<Column> columns) {
        return columns.stream().map(this::keep).toList();
    }

    private Column keep(Column column) {
        // Patterns are numbered by first occurrence, so a row is a first one exactly when its number is new.
        int[] kept = new int[Math.min(column.size(), count())];
        double[] values = column.isBinary() ? null : new double[kept.length];
        int size = 0;
        int last = -1;
        for (int entry = 0; entry < column.size(); entry++) {
            if (patternOf[column.rows()[entry]] > last) {
                last = patternOf[column.rows()[entry]];
                if (values != null) {
                    values[size] = column.value(entry);
                }
                kept[size++] = last;
            }
        }
        return new Column(Arrays.copyOf(kept, size), values == null ? null : Arrays.copyOf(values, size));
    }
}
