package mlfs.selection.greedy;

import java.util.List;
import java.util.function.IntFunction;
import mlfs.common.Job;
import mlfs.data.Column;
import mlfs.selection.RankingTask;
import mlfs.selection.counting.KnownLabels;

/** The sums over labels that Lee and Kim's criteria are made of, for every feature f at once. */
final class LabelSums {
    /** A fixed number, so that the order of summing does not depend on the threads. */
    private static final int PARTS = 16;

    final Information information;
    /** The sum of I(f; y) over the labels y. */
    final double[] relevance;

    private final List<Column> labels;
    private final Job job;

    LabelSums(RankingTask task) {
        information = new Information(DiscreteRows.of(task), null);
        labels = KnownLabels.of(task);
        job = task.job();
        relevance = sum(labels.size(), label -> information.about(target(label)));
    }

    /** The sum over the labels y of the interaction information I(f; s; y) = I(f; y) - I(f; y | s). */
    double[] interactionsWith(int slot) {
        Information.Variable picked = information.variable(slot);
        return Information.difference(relevance, sum(labels.size(), label -> information.about(target(label), picked)));
    }

    /** The sum of I(f; y; z) over the pairs of two labels y and z, each pair once. */
    double[] interactionsOfLabels() {
        return sum(labels.size(), label -> {
            Information.Target target = target(label);
            double[] alone = information.about(target);
            double[] sums = new double[alone.length];
            for (Column earlier : labels.subList(0, label)) {
                job.checkCancelled();
                Information.add(
                        Information.difference(alone, information.about(target, information.variable(earlier))), sums);
            }
            return sums;
        });
    }

    private Information.Target target(int label) {
        return information.target(labels.get(label).rows());
    }

    private double[] sum(int count, IntFunction<double[]> terms) {
        int width = information.data().slotCount();
        List<double[]> parts = job.map(Math.min(PARTS, count), part -> {
            double[] sums = new double[width];
            for (int index = part; index < count; index += PARTS) {
                job.checkCancelled();
                Information.add(terms.apply(index), sums);
            }
            return sums;
        });
        double[] total = new double[width];
        parts.forEach(part -> Information.add(part, total));
        return total;
    }
}
