package mlfs.selection;

/**
 * Sees all labels together, and scores the features either for all of them or for each, as label-specific methods do.
 * Scores for each label serve both scopes, and scores for all only the global one, which is the default.
 */
@FunctionalInterface
public non-sealed interface JointRanker extends Ranker {
    /** One row of scores, or one for each label. Called once for each set of training rows. */
    double[][] score(RankingTask task);
}
