package mlfs.learning.tuning;

import java.util.List;
import mlfs.common.Job;
import mlfs.data.Dataset;
import mlfs.selection.Problem;

/**
 * What all searches of one fit work on.
 *
 * @param problems those that have something to learn
 * @param scored each label's features as a scorer ranks them; null if the learner chooses them
 * @param balanced whether a label's two classes get equal weight
 */
public record TuningTask(
        Dataset data,
        List<Problem> problems,
        InnerFolds folds,
        FoldSelections scored,
        TuningGoal goal,
        boolean balanced,
        Job job) {}
