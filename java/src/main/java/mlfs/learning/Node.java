package mlfs.learning;

import mlfs.learning.decision.PlattScaling;
import mlfs.selection.Problem;
import mlfs.selection.Ranking;

/**
 * One label's part of a model's scores.
 *
 * @param features its features, best first. In a chain, an index past the features is a label
 * @param model it sees those features in file order
 * @param learner the name or command line of what fitted it; null for a constant answer
 * @param cost a linear learner's C; NaN for any other
 * @param scaling calibrates the model's probability, after the labels' competition; null if it was not fitted
 */
public record Node(Ranking features, BinaryModel model, String learner, double cost, PlattScaling scaling) {
    public static Node constant(Problem problem) {
        return new Node(Ranking.NONE, new ConstantModel(problem.positiveWeight() > 0 ? 1 : 0), null, Double.NaN, null);
    }

    /** The true probability, as far as it is known, for one that the model gives. */
    public double calibrated(double probability) {
        return scaling == null ? probability : scaling.apply(probability);
    }

    Node with(Ranking ranking, BinaryModel fitted) {
        return new Node(ranking, fitted, learner, cost, scaling);
    }
}
