package mlfs.learning;

import mlfs.selection.Problem;
import mlfs.selection.Ranking;

/**
 * One label's part of a model.
 *
 * @param features its features, best first. In a chain, an index past the features is a label
 * @param model it sees those features in file order
 * @param threshold the model's probability from which the label is predicted
 * @param learner the name or command line of what fitted it; null for a constant answer
 * @param cost a linear learner's C; NaN for any other
 */
public record Node(Ranking features, BinaryModel model, double threshold, String learner, double cost) {
    public static Node constant(Problem problem) {
        return new Node(Ranking.NONE, new ConstantModel(problem.positiveWeight() > 0 ? 1 : 0), 0.5, null, Double.NaN);
    }
}
