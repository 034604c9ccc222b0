package mlfs.learning.adaptation;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import mlfs.common.Job;
import mlfs.data.Column;

/**
 * What {@link MlC45} learns: one tree whose leaves hold a probability for every label.
 *
 * @param nodes the root first, and every node before its children
 */
public record MultiLabelTree(int labelCount, List<TreeNode> nodes) implements JointModel {
    /** A fork or a leaf. */
    public sealed interface TreeNode {}

    /**
     * @param threshold a numeric feature's first child takes the cells up to this; NaN for a nominal feature, which has
     *     a child for each value
     * @param shares each child's part of the training rows, by which a row with a missing cell is divided
     */
    public record Fork(int feature, double threshold, int firstChild, double[] shares) implements TreeNode {}

    /** The labels whose probability is not 0. */
    public record Leaf(int[] labels, double[] probabilities) implements TreeNode {}

    private record Visit(int node, double share) {}

    static int branch(double cell, double threshold) {
        if (Double.isNaN(threshold)) {
            return (int) cell;
        }
        return cell <= threshold ? 0 : 1;
    }

    @Override
    public double[][] confidences(List<Column> features, int rowCount, Job job) {
        double[][] confidences = new double[labelCount][rowCount];
        Deque<Visit> ahead = new ArrayDeque<>();
        for (int row = 0; row < rowCount; row++) {
            job.checkCancelled();
            ahead.push(new Visit(0, 1));
            while (!ahead.isEmpty()) {
                Visit visit = ahead.pop();
                if (nodes.get(visit.node()) instanceof Fork fork) {
                    descend(fork, features.get(fork.feature()).at(row), visit.share(), ahead);
                } else if (nodes.get(visit.node()) instanceof Leaf leaf) {
                    for (int place = 0; place < leaf.labels().length; place++) {
                        double[] own = confidences[leaf.labels()[place]];
                        own[row] = Math.min(1, own[row] + visit.share() * leaf.probabilities()[place]);
                    }
                }
            }
        }
        return confidences;
    }

    private static void descend(Fork fork, double cell, double share, Deque<Visit> ahead) {
        if (!Double.isNaN(cell)) {
            ahead.push(new Visit(fork.firstChild() + branch(cell, fork.threshold()), share));
            return;
        }
        for (int branch = 0; branch < fork.shares().length; branch++) {
            ahead.push(new Visit(fork.firstChild() + branch, share * fork.shares()[branch]));
        }
    }
}
