package mlfs.selection;

import java.util.Arrays;
import java.util.function.IntPredicate;

/** A finite score for every feature. The higher, the better. */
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
        BestFeatures best = new BestFeatures(depth);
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
