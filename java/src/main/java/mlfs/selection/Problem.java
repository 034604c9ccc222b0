package mlfs.selection;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import mlfs.data.Column;
import mlfs.data.Dataset;
import mlfs.data.Hierarchy;
import mlfs.data.RowSets;
import mlfs.data.Schema;

/**
 * One label's binary problem.
 *
 * @param rows the rising rows that it trains on, or null for all rows
 * @param positives those of its rows that have the label
 */
public record Problem(int label, int[] rows, int[] positives, double negativeWeight, double positiveWeight) {

    /** A problem for each label. With {@code underParents}, only on the rows where all its parents are positive. */
    public static List<Problem> allOf(Dataset data, boolean underParents) {
        List<int[]> present = data.labels().stream().map(Column::presentRows).toList();
        // Siblings share one array of rows, which lets a scorer count it once.
        Map<List<Integer>, int[]> byParents = new HashMap<>();
        Map<int[], Double> weights = new IdentityHashMap<>();
        List<Problem> problems = new ArrayList<>();
        for (int label = 0; label < data.labelCount(); label++) {
            int[] parents = underParents ? data.hierarchy().parents(label) : new int[0];
            int[] rows = byParents.computeIfAbsent(IntStream.of(parents).boxed().toList(), key -> key.stream()
                    .map(present::get)
                    .reduce(RowSets::intersection)
                    .orElse(null));
            int[] unknown = data.labels().get(label).missingRows();
            if (unknown.length > 0) {
                rows = RowSets.difference(
                        rows == null ? IntStream.range(0, data.rowCount()).toArray() : rows, unknown);
            }
            int[] positives = rows == null ? present.get(label) : RowSets.intersection(present.get(label), rows);
            double positiveWeight = weightOf(data, positives);
            double weight = weights.computeIfAbsent(rows, key -> weightOf(data, key));
            problems.add(new Problem(label, rows, positives, weight - positiveWeight, positiveWeight));
        }
        return problems;
    }

    /** The total weight of some rows, or of all rows for null. */
    public static double weightOf(Dataset data, int[] rows) {
        int count = rows == null ? data.rowCount() : rows.length;
        if (data.weights() == null) {
            return count;
        }
        double total = 0;
        for (int i = 0; i < count; i++) {
            total += data.weight(rows == null ? i : rows[i]);
        }
        return total;
    }

    /** Whether there is nothing to learn: one class, or no rows. */
    public boolean isConstant() {
        return negativeWeight <= 0 || positiveWeight <= 0;
    }

    /** The problem as a dataset of its own: its rows, the given features, and its one label. */
    public Dataset reduce(Dataset data, int[] features) {
        Dataset kept = data.keepFeatures(features);
        Schema schema = new Schema(
                kept.schema().features(),
                Hierarchy.flat(List.of(data.hierarchy().name(label))),
                data.schema().sparse());
        Column truth = Column.ones(positives);
        if (rows == null) {
            return new Dataset(
                    data.name(), schema, data.rowCount(), kept.features(), List.of(truth), data.weights(), Map.of());
        }
        return new Dataset(
                data.name(),
                schema,
                rows.length,
                kept.features().stream().map(column -> column.within(rows)).toList(),
                List.of(truth.within(rows)),
                data.weights() == null
                        ? null
                        : IntStream.of(rows).mapToDouble(data::weight).toArray(),
                Map.of());
    }
}
