package mlfs.learning.tuning;

import java.util.function.DoubleFunction;
import mlfs.data.Dataset;
import mlfs.learning.BinaryModel;
import mlfs.learning.Learner;
import mlfs.learning.Trainer;
import mlfs.learning.linear.Bends;
import mlfs.learning.linear.LinearLearner;
import mlfs.learning.linear.LinearModel;
import mlfs.learning.linear.LinearProblem;
import mlfs.selection.Problem;
import mlfs.selection.Ranking;

/**
 * How a tuned label is fitted, in the inner folds and at the end alike.
 *
 * @param bends null if the features stay straight
 */
record LabelFitting(boolean balanced, Bends bends) {
    /** Next to none: held near zero like the weights, the bias of a rare label would leave its work to them. */
    private static final double BIAS_PENALTY = 0.01;

    /** The fit for any cost of a problem on the ranked features. A linear one starts from the one before. */
    DoubleFunction<BinaryModel> prepare(
            Learner learner, Dataset data, Problem problem, Ranking ranking, double tolerance) {
        int[] columns = ranking.columns();
        Dataset reduced =
                balanced ? Trainer.balanced(problem.reduce(data, columns), problem) : problem.reduce(data, columns);
        if (!(learner instanceof LinearLearner linear)) {
            return cost -> learner.fit(reduced);
        }
        Bends own = bends == null ? null : bends.keeping(columns);
        double[] byFeature = PenaltyFactors.of(reduced, ranking);
        double[] factors = own == null ? byFeature : own.expand(byFeature);
        LinearProblem prepared = linear.prepare(own == null ? reduced : own.expand(reduced));
        return cost -> {
            LinearModel model = prepared.fit(place -> 1 / (cost * factors[place]), BIAS_PENALTY, tolerance);
            return own == null ? model : own.fold(model);
        };
    }
}
