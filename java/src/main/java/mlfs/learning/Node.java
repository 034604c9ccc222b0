package mlfs.learning;

import mlfs.learning.decision.PlattScaling;
import mlfs.selection.Problem;
import mlfs.selection.Ranking;

/**
 * One label's part of a model.
 *
 * @param features its features, best first. In a chain, an index past the features is a label
 * @param model it sees those features in file order
 * @param threshold the model's probability, after the labels' competition, from which the label is predicted
 * @param learner the name or command line of what fitted it; null for a constant answer
 * @param cost a linear learner's C; NaN for any other
 * @param scaling from that same probability to a true one; null if it was not fitted
 */
public record Node(
        Ranking features, BinaryModel model, double threshold, String learner, double cost, PlattScaling scaling) {
    /** The threshold that no probability reaches. */
    public static final double NEVER = Math.nextUp(1.0);

    public Node(Ranking features, BinaryModel model, double threshold, String learner, double cost) {
        this(features, model, threshold, learner, cost, null);
    }

    public static Node constant(Problem problem) {
        return new Node(Ranking.NONE, new ConstantModel(problem.positiveWeight() > 0 ? 1 : 0), 0.5, null, Double.NaN);
    }

    /** The true probability, as far as it is known, for one that the model gives. */
    public double calibrated(double probability) {
        return scaling == null ? probability : scaling.apply(probability);
    }

    Node withThreshold(double changed) {
        return new Node(features, model, changed, learner, cost, scaling);
    }

    Node with(Ranking ranking, BinaryModel fitted) {
        return new Node(ranking, fitted, threshold, learner, cost, scaling);
    }
}
