package mlfs.learning.tuning;

import java.util.BitSet;
import java.util.List;
import mlfs.common.Job;
import mlfs.data.Dataset;
import mlfs.learning.tuning.names.NameTerms;
import mlfs.selection.Problem;

/**
 * What all searches of one fit work on.
 *
 * @param data in a panel, the columns that no fold has chosen are empty
 * @param problems those that have something to learn
 * @param scored each label's features as a scorer ranks them; null if the learner chooses them
 * @param names null if a scorer chooses the features
 * @param balanced whether a label's two classes get equal weight
 */
public record TuningTask(
        Dataset data,
        List<Problem> problems,
        InnerFolds folds,
        FoldSelections scored,
        FoldColumns columns,
        NameTerms names,
        TuningGoal goal,
        boolean balanced,
        Job job) {

    /** The features that a label may read in a fold, which every search must keep to; null if it may read all. */
    public BitSet allowed(InnerFold fold) {
        return columns.byFold().get(fold);
    }

    /** The features that every label must have, without a penalty. */
    public BitSet kept() {
        return columns.kept();
    }
}
