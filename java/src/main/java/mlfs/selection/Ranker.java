package mlfs.selection;

/** A method of feature selection: one that ranks for each label, or one that ranks for all labels together. */
public sealed interface Ranker permits LocalRanker, GlobalRanker {}
