package mlfs.selection;

/** Ranks the features for all labels together, which gives the one set of a global selection. */
@FunctionalInterface
public non-sealed interface GlobalRanker extends Ranker {
    /** Called once for each set of training rows. */
    Preference rank(RankingTask task);
}
