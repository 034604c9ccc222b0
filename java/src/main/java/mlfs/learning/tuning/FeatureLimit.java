package mlfs.learning.tuning;

import java.util.stream.IntStream;
import mlfs.data.Dataset;
import mlfs.learning.weighting.TfIdf;
import mlfs.selection.Count;

/** The most features that a tuned label may keep, where the user has named no k. */
final class FeatureLimit {
    /** Measurements and categories tend to tell a little each, unlike words, so up to this many can all be kept. */
    private static final int FEW = 300;

    /** A ranking of all labels gains from weak features for longer than a decision does. */
    private static final int FEW_FOR_RANKING = 1000;

    /** A tenth of a text's pairs and pieces would be far more than help. */
    private static final int MOST = 5000;

    /** With thousands of labels, the model's size must not grow with labels times features. */
    private static final int MOST_IN_ALL = 1_000_000;

    /** A tenth of a small vocabulary would be too few, and each label can still choose fewer. */
    private static final int LEAST = 100;

    private FeatureLimit() {}

    static Count of(Dataset data, TuningGoal goal) {
        int[] present = IntStream.range(0, data.featureCount())
                .filter(feature -> data.features().get(feature).size() > 0)
                .toArray();
        int usual = Count.TENTH.of(data.featureCount());
        long few = goal == TuningGoal.MICRO_AUPRC
                ? Math.min(FEW_FOR_RANKING, present.length)
                : IntStream.of(present)
                        .filter(feature -> !TfIdf.isSparse(data, feature))
                        .limit(FEW)
                        .count();
        int most = Math.min(MOST, Math.max(LEAST, MOST_IN_ALL / Math.max(1, data.labelCount())));
        long k = Math.min(most, Math.max(Math.max(usual, few), Math.min(LEAST, present.length)));
        return Count.exactly((int) k);
    }
}
