package mlfs.learning.decision;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.DoubleStream;
import mlfs.common.InputException;
import mlfs.data.Column;
import mlfs.data.Dataset;
import mlfs.data.Hierarchy;
import mlfs.learning.NodeScores;

/**
 * Tang, Rajan and Narayanan's MetaLabeler: a row gets its best labels, as many as a second model predicts.
 *
 * @param counter scores the labels of {@link #problems}, from rows that are not weighted
 */
public record MetaLabeler(NodeScores counter, Thresholds thresholds, boolean ranksByConfidence) implements Rule {
    public MetaLabeler withCounter(NodeScores other) {
        return new MetaLabeler(other, thresholds, ranksByConfidence);
    }

    @Override
    public Decision decision() {
        return new Decision(0, true);
    }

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

    /** The median of a row's predicted count, from its scores for {@link #problems}. */
    public static int count(double[] atLeast) {
        int count = 0;
        while (count < atLeast.length && atLeast[count] >= 0.5) {
            count++;
        }
        return count;
    }
}
