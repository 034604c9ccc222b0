package mlfs.learning;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import mlfs.data.Column;
import mlfs.data.Dataset;

/**
 * The distinct rows of some 0/1 columns. With few columns most rows are equal, so one of each can be fitted or
 * predicted in place of them all.
 *
 * @param patternOf for each row, its index among the distinct ones
 * @param firstRows where each distinct row first occurs, rising
 */
public record DistinctRows(int[] patternOf, int[] firstRows) {
    /** Splits the rows into groups one column at a time, which costs one step for each non-zero. */
    public static DistinctRows of(List<Column> binary, int rowCount) {
        int[] groupOf = new int[rowCount];
        int[] splitInto = new int[16];
        int groups = 1;
        for (Column column : binary) {
            int firstNew = groups;
            for (int row : column.rows()) {
                int group = groupOf[row];
                if (splitInto[group] < firstNew) {
                    splitInto[group] = groups++;
                    if (groups == splitInto.length) {
                        splitInto = Arrays.copyOf(splitInto, 2 * groups);
                    }
                }
                groupOf[row] = splitInto[group];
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
        int size = 0;
        int last = -1;
        for (int row : column.rows()) {
            if (patternOf[row] > last) {
                last = patternOf[row];
                kept[size++] = last;
            }
        }
        return Column.ones(Arrays.copyOf(kept, size));
    }
}
