package mlfs.evaluation.measure;

import java.util.Arrays;
import java.util.stream.IntStream;

/** Each label's true and false positives and negatives, over the rows where it is known. */
public record LabelCounts(long[] tp, long[] fp, long[] fn, long[] tn) {
    public LabelCounts plus(LabelCounts other) {
        return new LabelCounts(plus(tp, other.tp), plus(fp, other.fp), plus(fn, other.fn), plus(tn, other.tn));
    }

    private static long[] plus(long[] first, long[] second) {
        return IntStream.range(0, first.length)
                .mapToLong(label -> first[label] + second[label])
                .toArray();
    }

    /** All labels' counts as those of one label. */
    LabelCounts micro() {
        return new LabelCounts(total(tp), total(fp), total(fn), total(tn));
    }

    private static long[] total(long[] counts) {
        return new long[] {Arrays.stream(counts).sum()};
    }

    public double precision(int label, EmptyLabels rule) {
        return ratio(label, tp[label], tp[label] + fp[label], rule);
    }

    public double recall(int label, EmptyLabels rule) {
        return ratio(label, tp[label], tp[label] + fn[label], rule);
    }

    public double f1(int label, EmptyLabels rule) {
        return ratio(label, 2 * tp[label], 2 * tp[label] + fp[label] + fn[label], rule);
    }

    /** NaN for an empty label that is skipped, and for one that no row knows. */
    private double ratio(int label, long part, long whole, EmptyLabels rule) {
        if (tp[label] + fp[label] + fn[label] > 0) {
            return whole == 0 ? 0 : (double) part / whole;
        }
        return tn[label] == 0 ? Double.NaN : rule.value();
    }
}
