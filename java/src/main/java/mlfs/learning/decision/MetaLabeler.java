package mlfs.learning.decision;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.DoubleStream;
import mlfs.common.InputException;
import mlfs.data.Column;
import mlfs.data.Dataset;
import mlfs.data.Hierarchy;

/** Tang, Rajan and Narayanan's MetaLabeler: a second model for the number of labels that a row has. */
public final class MetaLabeler {
    private MetaLabeler() {}

    /** The rows with the labels "at least 1", "at least 2" and so on. A row with a missing label has no count. */
    public static Dataset problems(Dataset data) {
        double[] counts = new double[data.rowCount()];
        for (Column label : data.labels()) {
            for (int entry = 0; entry < label.size(); entry++) {
                counts[label.rows()[entry]] += label.value(entry);
            }
        }
        if (DoubleStream.of(counts).allMatch(Double::isNaN)) {
            throw new InputException(
                    "--decide metalabeler learns how many labels a row has, but every row has a missing label."
                            + " Use --decide threshold or top:N.");
        }
        int most = (int) Math.max(
                1,
                DoubleStream.of(counts)
                        .filter(count -> !Double.isNaN(count))
                        .max()
                        .orElseThrow());
        List<String> names = new ArrayList<>();
        List<Column> columns = new ArrayList<>();
        for (int least = 1; least <= most; least++) {
            int bound = least;
            names.add("at least " + least);
            columns.add(Column.of(DoubleStream.of(counts)
                    .map(count -> Double.isNaN(count) ? count : count >= bound ? 1 : 0)
                    .toArray()));
        }
        return data.withLabels(Hierarchy.flat(names), columns);
    }

    /** The median of a row's predicted count, from the confidences for {@link #problems}. */
    public static int count(double[] atLeast) {
        int count = 0;
        while (count < atLeast.length && atLeast[count] >= 0.5) {
            count++;
        }
        return count;
    }
}
