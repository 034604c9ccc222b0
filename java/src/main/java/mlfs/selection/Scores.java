package mlfs.selection;

import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.function.IntPredicate;
import java.util.stream.DoubleStream;

/** A score for every feature. The higher, the better. Only a constant column may have NaN, and then ranks last. */
public final class Scores implements Preference {
    /**
     * The scores of the features that a label's rows do not touch. Labels of equal frequency have equal baselines, so
     * that no label has to visit every feature.
     */
    public interface Baseline {
        /** Sets every feature's score. */
        void fill(double[] scores);

        /** Offers at least those of the eligible features that can still enter. */
        void offerTo(BestFeatures best, IntPredicate eligible);
    }

    private static final double FAR = 1e6;

    /** The rising features that {@code values} are of, or null for all. */
    private final int[] features;

    private final double[] values;
    private final Baseline baseline;

    private Scores(int[] features, double[] values, Baseline baseline) {
        this.features = features;
        this.values = values;
        this.baseline = baseline;
    }

    /** One score for each feature, in column order. */
    public static Scores of(double... scores) {
        return new Scores(null, scores, null);
    }

    /** The scores of some rising features. All others have the baseline's. */
    public static Scores over(Baseline baseline, int[] features, double[] scores) {
        return new Scores(features, scores, baseline);
    }

    /** How many scores are listed, apart from the baseline's. */
    public int size() {
        return values.length;
    }

    public int feature(int entry) {
        return features == null ? entry : features[entry];
    }

    public double value(int entry) {
        return values[entry];
    }

    /** Null when all features are listed. */
    public Baseline baseline() {
        return baseline;
    }

    public Ranking best(int depth, IntPredicate candidates) {
        return best(depth, candidates, Ties.ABSOLUTE);
    }

    Ranking best(int depth, IntPredicate candidates, Ties ties) {
        BestFeatures best = new BestFeatures(depth, ties);
        for (int entry = 0; entry < values.length; entry++) {
            if (best.admits(feature(entry), values[entry]) && candidates.test(feature(entry))) {
                best.add(feature(entry), values[entry]);
            }
        }
        if (baseline != null) {
            baseline.offerTo(best, feature -> candidates.test(feature) && Arrays.binarySearch(features, feature) < 0);
        }
        return best.ranking();
    }

    /**
     * With finite stand-ins, which can be averaged and stored: infinity far above all other scores, and both minus
     * infinity and NaN just below them.
     */
    Scores finite(IntPredicate isConstant) {
        DoubleSummaryStatistics range =
                DoubleStream.of(values).filter(Double::isFinite).summaryStatistics();
        if (range.getCount() == values.length) {
            return this;
        }
        double least = range.getCount() == 0 ? 1 : range.getMin();
        double size = Math.max(Math.max(range.getMax(), -least), 1);
        double first = Math.min(size * FAR, Double.MAX_VALUE);
        double last = least > 0 ? 0 : Math.max(least + least / FAR - Double.MIN_NORMAL, -Double.MAX_VALUE);
        double[] finite = values.clone();
        for (int entry = 0; entry < finite.length; entry++) {
            if (!Double.isFinite(finite[entry])) {
                finite[entry] = finite[entry] > 0 && !isConstant.test(feature(entry)) ? first : last;
            }
        }
        return new Scores(features, finite, baseline);
    }

    double[] toArray(int featureCount) {
        double[] all = new double[featureCount];
        if (baseline != null) {
            baseline.fill(all);
        }
        for (int entry = 0; entry < values.length; entry++) {
            all[feature(entry)] = values[entry];
        }
        return all;
    }
}
