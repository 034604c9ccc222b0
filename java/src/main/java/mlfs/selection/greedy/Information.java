package mlfs.selection.greedy;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import mlfs.data.Column;
import mlfs.data.RowSets;
import mlfs.selection.greedy.DiscreteRows.Counts;

/**
 * Mutual information within one set of rows, in bits, for every feature f at once. Only the rows where a variable is
 * not zero are counted; the others follow by subtraction.
 */
final class Information {
    /** A label, with its rows' counts. */
    record Target(int[] positives, Counts counts) {}

    /**
     * A feature or label that the others are compared with.
     *
     * @param rows those of each of its values but zero
     * @param counts those of each of its values, with zero last
     * @param remaining H(f | this)
     */
    record Variable(List<int[]> rows, List<Counts> counts, double[] remaining) {}

    private final DiscreteRows data;
    private final int[] rows;
    private final Counts whole;
    private final double[] entropies;

    /** Null rows are all rows. */
    Information(DiscreteRows data, int[] rows) {
        this.data = data;
        this.rows = rows;
        whole = data.count(rows);
        entropies = conditionalEntropies(List.of(whole));
    }

    DiscreteRows data() {
        return data;
    }

    /** H(f). */
    double[] entropies() {
        return entropies;
    }

    Target target(int[] positives) {
        return new Target(positives, data.count(positives));
    }

    Variable variable(Column column) {
        List<int[]> groups = rowsByValue(column).stream()
                .map(group -> rows == null ? group : RowSets.intersection(group, rows))
                .toList();
        List<Counts> counts = new ArrayList<>(groups.stream().map(data::count).toList());
        counts.add(counts.stream().reduce(whole, Counts::without));
        return new Variable(groups, counts, conditionalEntropies(counts));
    }

    Variable variable(int slot) {
        return variable(data.column(slot));
    }

    private static List<int[]> rowsByValue(Column column) {
        if (column.isBinary()) {
            return List.of(column.rows());
        }
        Map<Double, IntStream.Builder> groups = new TreeMap<>();
        for (int entry = 0; entry < column.size(); entry++) {
            groups.computeIfAbsent(column.value(entry), value -> IntStream.builder())
                    .add(column.rows()[entry]);
        }
        return groups.values().stream().map(group -> group.build().toArray()).toList();
    }

    /** I(f; s). */
    double[] with(Variable other) {
        return difference(entropies, other.remaining());
    }

    /** I(f; y). */
    double[] about(Target label) {
        return difference(entropies, conditionalEntropies(List.of(label.counts(), whole.without(label.counts()))));
    }

    /** I(f; y | s). */
    double[] about(Target label, Variable given) {
        List<Counts> cells = new ArrayList<>();
        Counts atZero = label.counts();
        for (int value = 0; value < given.rows().size(); value++) {
            int[] both = RowSets.intersection(label.positives(), given.rows().get(value));
            if (both.length == 0) {
                cells.add(given.counts().get(value));
            } else {
                Counts positive = data.count(both);
                cells.add(positive);
                cells.add(given.counts().get(value).without(positive));
                atZero = atZero.without(positive);
            }
        }
        cells.add(atZero);
        cells.add(given.counts().get(given.rows().size()).without(atZero));
        return difference(given.remaining(), conditionalEntropies(cells));
    }

    /** H(f | the part that a row is in). */
    private double[] conditionalEntropies(List<Counts> parts) {
        double[] sums = new double[data.slotCount()];
        parts.forEach(part -> data.addEntropies(part, whole.weight(), sums));
        return sums;
    }

    static double[] difference(double[] first, double[] second) {
        double[] difference = new double[first.length];
        Arrays.setAll(difference, slot -> first[slot] - second[slot]);
        return difference;
    }

    static void add(double[] terms, double[] sums) {
        for (int slot = 0; slot < sums.length; slot++) {
            sums[slot] += terms[slot];
        }
    }
}
