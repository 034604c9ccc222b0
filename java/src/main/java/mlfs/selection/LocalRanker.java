package mlfs.selection;

/**
 * Ranks the features for one label. It serves local selection, hierarchies and chains, and through an {@link
 * Aggregation} global selection too.
 */
@FunctionalInterface
public non-sealed interface LocalRanker extends Ranker {
    /**
     * Called once for each label that has both classes, from several threads at once.
     *
     * @param problem the label and its training rows; {@link RankingTask#dataOf} makes a dataset of them
     */
    Preference rank(RankingTask task, Problem problem);
}
