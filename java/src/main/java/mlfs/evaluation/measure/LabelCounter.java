package mlfs.evaluation.measure;

import java.util.Arrays;
import mlfs.data.Hierarchy;

/** Counts each label's outcomes. The true negatives are what is left over, so a row costs only its own labels. */
final class LabelCounter implements Accumulator {
    private final long[] actual;
    private final long[] predicted;
    private final long[] hits;
    private final long[] unknown;
    private long rows;

    LabelCounter(Hierarchy labels) {
        actual = new long[labels.size()];
        predicted = new long[labels.size()];
        hits = new long[labels.size()];
        unknown = new long[labels.size()];
    }

    @Override
    public void add(TestRow row) {
        rows++;
        count(row.trueLabels(), actual);
        count(row.predictedLabels(), predicted);
        count(row.hits(), hits);
        count(row.unknownLabels(), unknown);
    }

    private static void count(int[] labels, long[] counts) {
        for (int label : labels) {
            counts[label]++;
        }
    }

    LabelCounts counts() {
        int size = hits.length;
        LabelCounts counts = new LabelCounts(hits.clone(), new long[size], new long[size], new long[size]);
        Arrays.setAll(counts.fp(), label -> predicted[label] - hits[label]);
        Arrays.setAll(counts.fn(), label -> actual[label] - hits[label]);
        Arrays.setAll(counts.tn(), label -> rows - unknown[label] - actual[label] - counts.fp()[label]);
        return counts;
    }
}
