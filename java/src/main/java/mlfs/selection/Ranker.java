package mlfs.selection;

/** A method of feature selection: it sees one label at a time, or all labels together. */
public sealed interface Ranker permits LocalRanker, GlobalRanker, JointRanker {}
