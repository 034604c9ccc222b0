package mlfs.learning.tuning;

import java.util.function.DoubleFunction;
import mlfs.data.Dataset;
import mlfs.learning.BinaryModel;
import mlfs.learning.Learner;
import mlfs.learning.linear.LinearLearner;
import mlfs.learning.linear.LinearProblem;
import mlfs.selection.Ranking;

/**
 * One way to learn a label, which automatic tuning tries.
 *
 * @param cost a linear learner's C; NaN for any other
 */
record Candidate(Learner learner, int k, double cost) {
    /** Next to none: held near zero like the weights, the bias of a rare label would leave its work to them. */
    private static final double BIAS_PENALTY = 0.01;

    /** The fit for any cost of a problem reduced to the ranked features. A linear one starts from the one before. */
    static DoubleFunction<BinaryModel> fitter(Learner learner, Dataset reduced, Ranking ranking, double tolerance) {
        if (!(learner instanceof LinearLearner linear)) {
            return cost -> learner.fit(reduced);
        }
        LinearProblem problem = linear.prepare(reduced);
        double[] relevance = PenaltyFactors.of(reduced, ranking);
        return cost -> problem.fit(place -> 1 / (cost * relevance[place]), BIAS_PENALTY, tolerance);
    }
}
