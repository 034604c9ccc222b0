package mlfs.evaluation.measure;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import mlfs.data.Dataset;
import mlfs.data.Hierarchy;
import mlfs.data.SparseRows;
import mlfs.data.UnknownTags;
import mlfs.learning.Predictions;

/**
 * Predictions held against the truth by every measure. A missing label is left out for its row alone, where MULAN
 * drops the whole row. Rows are not weighted.
 */
public final class Measurement {
    private final List<Measure> measures;
    private final Map<Function<Hierarchy, ? extends Accumulator>, Accumulator> accumulators = new LinkedHashMap<>();
    private final Dataset rows;
    private final SparseRows truth;

    /** Goes through the batches twice. */
    public Measurement(Dataset rows, PredictionBatches batches) {
        this.rows = rows;
        Hierarchy labels = rows.hierarchy();
        measures = Measures.of(labels);
        measures.forEach(measure -> accumulators.computeIfAbsent(measure.accumulator(), start -> start.apply(labels)));
        truth = SparseRows.of(rows.labels(), rows.rowCount());

        counter().addUnknownTags(UnknownTags.counts(rows).values());
        batches.forEach(this::add);
        CurveMeasures curves = (CurveMeasures) accumulators.get(CurveMeasures.CURVES);
        curves.endFirstLook();
        batches.forEach((batch, firstRow) -> {
            for (int i = 0; i < batch.rowCount(); i++) {
                int row = firstRow + i;
                curves.addNegatives(
                        batch.scores(i),
                        Arrays.copyOfRange(truth.columns(), truth.starts()[row], truth.starts()[row + 1]));
            }
        });
        curves.endSecondLook();
    }

    private void add(Predictions batch, int firstRow) {
        for (int i = 0; i < batch.rowCount(); i++) {
            int row = firstRow + i;
            TestRow tested = new TestRow(
                    batch.scores(i),
                    batch.predicted(i),
                    labelsOf(row, false),
                    labelsOf(row, true),
                    UnknownTags.of(rows, row).size());
            if (tested.knownCount() > 0) {
                accumulators.values().forEach(accumulator -> accumulator.add(tested));
            }
        }
    }

    private int[] labelsOf(int row, boolean unknown) {
        int[] labels = new int[truth.starts()[row + 1] - truth.starts()[row]];
        int count = 0;
        for (int entry = truth.starts()[row]; entry < truth.starts()[row + 1]; entry++) {
            if (Double.isNaN(truth.value(entry)) == unknown) {
                labels[count++] = truth.columns()[entry];
            }
        }
        return Arrays.copyOf(labels, count);
    }

    private LabelCounter counter() {
        return (LabelCounter) accumulators.get(SetMeasures.COUNTS);
    }

    /** Those of the model's labels. */
    public LabelCounts counts() {
        return counter().counts();
    }

    /** The area under each label's ROC curve, or NaN where the rows have only one class. */
    public double[] aucByLabel() {
        return ((CurveMeasures) accumulators.get(CurveMeasures.CURVES)).aucByLabel();
    }

    /** Every measure by its name, in the order that output shows them. */
    public Map<String, Double> values(EmptyLabels rule) {
        Map<String, Double> values = new LinkedHashMap<>();
        measures.forEach(
                measure -> values.put(measure.name(), measure.value(accumulators.get(measure.accumulator()), rule)));
        return values;
    }
}
