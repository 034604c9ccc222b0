package mlfs.evaluation.measure;

import static mlfs.evaluation.measure.Measure.Direction.HIGHER;
import static mlfs.evaluation.measure.Measure.Direction.LOWER;

import java.util.BitSet;
import java.util.function.Function;
import java.util.stream.IntStream;
import mlfs.data.Hierarchy;

/** Measures that know a label's ancestors. A row costs only the paths of its true and predicted labels. */
final class HierarchyMeasures implements Accumulator {
    private static final Function<Hierarchy, HierarchyMeasures> PATHS = HierarchyMeasures::new;

    /** Micro F after adding ancestors to both truth and prediction. */
    static final Measure F1 = Measure.of(
                    "hierarchical_f1", "Hierarchical F1", HIGHER, PATHS, (all, rule) -> all.f1(rule))
            .onlyForHierarchies();

    /** The wrong nodes of a row whose ancestors are all right. */
    static final Measure LOSS = Measure.of(
                    "hierarchical_loss", "Hierarchical loss", LOWER, PATHS, (all, rule) -> all.firstErrors / all.rows)
            .onlyForHierarchies();

    private final int[][] parents;
    private long rows;
    private double firstErrors;
    private long hits;
    private long trueAndPredicted;

    private HierarchyMeasures(Hierarchy labels) {
        parents = IntStream.range(0, labels.size()).mapToObj(labels::parents).toArray(int[][]::new);
    }

    @Override
    public void add(TestRow row) {
        rows++;
        BitSet actual = setOf(row.trueLabels());
        BitSet predicted = setOf(row.predictedLabels());
        BitSet wrong = (BitSet) actual.clone();
        wrong.xor(predicted);
        firstErrors += row.unknownTags()
                + wrong.stream()
                        .filter(label -> !addAncestors(label, new BitSet()).intersects(wrong))
                        .count();

        IntStream.of(row.trueLabels()).forEach(label -> addAncestors(label, actual));
        IntStream.of(row.predictedLabels()).forEach(label -> addAncestors(label, predicted));
        for (int label : row.unknownLabels()) {
            actual.clear(label);
            predicted.clear(label);
        }
        trueAndPredicted += row.unknownTags() + actual.cardinality() + predicted.cardinality();
        actual.and(predicted);
        hits += actual.cardinality();
    }

    private static BitSet setOf(int[] labels) {
        BitSet set = new BitSet();
        for (int label : labels) {
            set.set(label);
        }
        return set;
    }

    /** It stops at a label that is in the set already, whose own ancestors are added on its behalf. */
    private BitSet addAncestors(int label, BitSet set) {
        for (int parent : parents[label]) {
            if (!set.get(parent)) {
                set.set(parent);
                addAncestors(parent, set);
            }
        }
        return set;
    }

    private double f1(EmptyLabels rule) {
        if (rows == 0) {
            return Double.NaN;
        }
        return trueAndPredicted == 0 ? rule.value() : 2.0 * hits / trueAndPredicted;
    }
}
