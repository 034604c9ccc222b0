package mlfs.selection.univariate;

import java.util.Arrays;
import java.util.Objects;
import java.util.function.IntPredicate;
import mlfs.common.Order;
import mlfs.selection.BestFeatures;
import mlfs.selection.Ranking;
import mlfs.selection.Scores;

/**
 * What features score for a label that has none of them. It is not 0, since a common word's absence tells something,
 * but it depends only on the label's weight and the feature's kind.
 */
final class AbsentScores implements Scores.Baseline {
    private final FeatureProfiles profiles;
    private final double positiveWeight;
    private final int featureCount;
    private final double[] byKind;
    private int[] bestKinds;

    AbsentScores(FeatureProfiles profiles, double positiveWeight, int featureCount, double[] byKind) {
        this.profiles = profiles;
        this.positiveWeight = positiveWeight;
        this.featureCount = featureCount;
        this.byKind = byKind;
    }

    boolean isOf(int[] rows, double weight) {
        return profiles.rows == rows && positiveWeight == weight;
    }

    @Override
    public void fill(double[] scores) {
        Arrays.fill(scores, 0);
        for (int place = 0; place < profiles.features.length; place++) {
            scores[profiles.features[place]] = byKind[profiles.kinds[place]];
        }
    }

    @Override
    public void offerTo(BestFeatures best, IntPredicate eligible) {
        int[] features = profiles.features;
        for (int kind : bestKinds()) {
            int[] members = profiles.members[kind];
            // Every later kind scores less, or as much and begins at a later column.
            if (!best.admits(features[members[0]], byKind[kind])) {
                break;
            }
            for (int i = 0; i < members.length && best.admits(features[members[i]], byKind[kind]); i++) {
                if (eligible.test(features[members[i]])) {
                    best.add(features[members[i]], byKind[kind]);
                }
            }
        }
        // The features that occur in none of the rows score 0.
        for (int feature = 0, place = 0; feature < featureCount && best.admits(feature, 0); feature++) {
            if (place < features.length && features[place] == feature) {
                place++;
            } else if (eligible.test(feature)) {
                best.add(feature, 0);
            }
        }
    }

    private synchronized int[] bestKinds() {
        if (bestKinds == null) {
            bestKinds = Order.highest(Arrays.stream(byKind).map(Ranking::key).toArray(), byKind.length);
        }
        return bestKinds;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof AbsentScores that && that.isOf(profiles.rows, positiveWeight);
    }

    @Override
    public int hashCode() {
        return Objects.hash(System.identityHashCode(profiles.rows), positiveWeight);
    }
}
