package mlfs.selection;

/**
 * A ranker's answer: {@link Scores} for all features, or, from a method that picks one feature after another, a {@link
 * Ranking} of the first {@link RankingTask#depth} picks. A shorter ranking is filled up in column order.
 */
public sealed interface Preference permits Scores, Ranking {}
