package mlfs.evaluation.measure;

import java.util.Arrays;
import java.util.Collection;
import java.util.stream.LongStream;
import mlfs.data.Hierarchy;

/** Counts each label's outcomes. The true negatives are what is left over, so a row costs only its own labels. */
final class LabelCounter implements Accumulator {
    private final long[] actual;
    private final long[] predicted;
    private final long[] hits;
    private final long[] unknown;
    private long rows;
    private long[] unknownTags = {};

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

    /** Takes how many rows have each of the tags that the model lacks. */
    void addUnknownTags(Collection<Long> rowsWithEach) {
        unknownTags = rowsWithEach.stream().mapToLong(Long::longValue).toArray();
    }

    /** An unknown tag has only misses: true negatives for a question that nobody asked would flatter the model. */
    LabelCounts withUnknownTags() {
        LabelCounts own = counts();
        int size = hits.length + unknownTags.length;
        return new LabelCounts(
                Arrays.copyOf(own.tp(), size),
                Arrays.copyOf(own.fp(), size),
                LongStream.concat(LongStream.of(own.fn()), LongStream.of(unknownTags))
                        .toArray(),
                Arrays.copyOf(own.tn(), size));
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
