package mlfs.learning;

import mlfs.learning.decision.Thresholds;

/**
 * How the links of a classifier chain pass their labels on.
 *
 * @param order the labels in the order of their links
 * @param passedFrom by label, the score from which later links take it as present, whatever the model's rule
 */
public record Chain(int[] order, double[] passedFrom) {
    static Chain of(int[] order) {
        return new Chain(order, Thresholds.half(order.length).byLabel());
    }
}
