package mlfs.learning;

import java.util.List;
import mlfs.data.text.TextPlan;
import mlfs.learning.decision.Decision;
import mlfs.learning.tuning.TuningGoal;
import mlfs.selection.Count;
import mlfs.selection.SelectionPlan;

/** What is to be trained. */
public sealed interface Recipe {
    SelectionPlan selection();

    Decision decision();

    TextPlan text();

    /** The paper's pipeline: each label's best k features, and one learner as it is. */
    record Plain(SelectionPlan selection, Count k, Learner learner, boolean balanced, Decision decision, TextPlan text)
            implements Recipe {}

    /** One model for all labels on the best k features of all. The selection's method says which. */
    record Joint(SelectionPlan selection, Count k, int neighbours, Decision decision, TextPlan text)
            implements Recipe {}

    /**
     * A model that makes its choices on inner folds.
     *
     * @param learners those that the labels choose from; empty if none was named
     * @param groups the aside column whose equal values share an inner fold, or null
     */
    record Tuned(
            SelectionPlan selection,
            Size size,
            ColumnPlan columns,
            List<Learner> learners,
            TuningGoal goal,
            boolean balanced,
            Decision decision,
            TextPlan text,
            String groups)
            implements Recipe {
        public int seed() {
            return selection.seed();
        }
    }
}
