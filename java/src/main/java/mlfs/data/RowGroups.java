package mlfs.data;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** The rows that must share a fold, inner or outer: the user's groups, joined by the {@link Copies} of a row. */
public final class RowGroups {
    private RowGroups() {}

    /**
     * Each row's group, numbered from 0 in the order of the groups' first rows. Without groups and copies that is the
     * row's own number. There may be fewer groups than a caller wants folds.
     *
     * @param groupColumn the aside whose equal values belong together; null, or one that the data lacks, for none
     */
    public static int[] of(Dataset data, String groupColumn) {
        return joined(data, groupColumn, new Copies(data).originals());
    }

    /** The same for the user's groups alone. */
    public static int[] given(Dataset data, String groupColumn) {
        return joined(data, groupColumn, List.of());
    }

    private static int[] joined(Dataset data, String groupColumn, List<int[]> copies) {
        int[] parent = IntStream.range(0, data.rowCount()).toArray();
        for (int[] originals : copies) {
            for (int row = 0; row < parent.length; row++) {
                join(parent, row, originals[row]);
            }
        }
        List<String> names = data.asides().getOrDefault(groupColumn, List.of());
        Map<String, Integer> first = new HashMap<>();
        for (int row = 0; row < names.size(); row++) {
            Integer earlier = first.putIfAbsent(names.get(row), row);
            join(parent, row, earlier == null ? row : earlier);
        }
        int[] groups = new int[parent.length];
        int count = 0;
        for (int row = 0; row < parent.length; row++) {
            groups[row] = parent[row] == row ? count++ : groups[parent[row]];
        }
        return groups;
    }

    /** How many groups there are in what {@link #of} gave. */
    public static int count(int[] groups) {
        return IntStream.of(groups).max().orElse(-1) + 1;
    }

    /** A row's parent never comes after it, so each group's root is its first row. */
    private static void join(int[] parent, int one, int other) {
        int oneRoot = root(parent, one);
        int otherRoot = root(parent, other);
        parent[Math.max(oneRoot, otherRoot)] = Math.min(oneRoot, otherRoot);
    }

    private static int root(int[] parent, int row) {
        int at = row;
        while (parent[at] != at) {
            parent[at] = parent[parent[at]];
            at = parent[at];
        }
        return at;
    }
}
