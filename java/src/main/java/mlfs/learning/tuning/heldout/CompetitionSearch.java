package mlfs.learning.tuning.heldout;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import mlfs.common.Job;
import mlfs.common.Parabola;
import mlfs.learning.decision.Competition;
import mlfs.learning.linear.LinearModel;
import mlfs.learning.tuning.heldout.HeldOut.Group;

/** Finds how strongly the labels compete for the held-out rows. */
final class CompetitionSearch {
    private static final double[] STRENGTHS = {0, 0.5, 1, 1.5, 2};

    private final List<HeldOut> labels;

    /** By row, the sum of all labels' probabilities. */
    private final double[] sums;

    private final double usual;

    /** A constant label's entry is null. */
    CompetitionSearch(List<HeldOut> labels, int rowCount) {
        this.labels = labels;
        sums = new double[rowCount];
        BitSet listed = new BitSet();
        double unlisted = 0;
        for (HeldOut label : labels) {
            for (Group group : label == null ? List.<Group>of() : label.groups) {
                for (int entry = 0; entry < group.rows().length; entry++) {
                    listed.set(group.rows()[entry]);
                    sums[group.rows()[entry]] += ownShare(group, entry);
                    unlisted += entry < group.exact()
                            ? 0
                            : group.weights()[entry] * LinearModel.logistic(group.margins()[entry]);
                }
            }
        }
        // It is not known which rows a thinned one stands for, so all rows share their small probabilities.
        double spread = unlisted / Math.max(1, listed.cardinality());
        Arrays.setAll(sums, row -> sums[row] + spread);
        usual = listed.stream()
                .mapToDouble(row -> Competition.crowding(sums[row], 0))
                .average()
                .orElse(0);
    }

    private static double ownShare(Group group, int entry) {
        return entry < group.exact() ? LinearModel.logistic(group.margins()[entry]) : 0;
    }

    /** The strength that suits the rows best, or null if none gains {@code evidence} nats over having none. */
    Competition best(double evidence, Job job) {
        List<double[]> byLabel = job.map(labels.size(), label -> losses(labels.get(label)));
        double[] losses = new double[STRENGTHS.length];
        byLabel.forEach(own -> Arrays.setAll(losses, step -> losses[step] + own[step]));
        int best = IntStream.range(0, losses.length)
                .reduce(0, (first, second) -> losses[second] < losses[first] ? second : first);
        if (!(losses[best] < losses[0] - evidence)) {
            return null;
        }
        double between = best + 1 < losses.length
                ? new Parabola(losses[best - 1], losses[best], losses[best + 1]).lowestAt()
                : 0;
        return new Competition(STRENGTHS[best] + between * STRENGTHS[1], usual);
    }

    private double[] losses(HeldOut label) {
        if (label == null) {
            return new double[STRENGTHS.length];
        }
        HeldOut shifts = shifts(label);
        return DoubleStream.of(STRENGTHS)
                .map(strength -> label.plus(strength, shifts).loss())
                .toArray();
    }

    /** The labels with their margins as the competition leaves them. */
    List<HeldOut> apply(Competition competition, Job job) {
        return job.map(labels.size(), index -> {
            HeldOut label = labels.get(index);
            return label == null ? null : label.plus(competition.strength(), shifts(label));
        });
    }

    /** What a strength of 1 adds to each margin. */
    private HeldOut shifts(HeldOut label) {
        return label.with(index -> {
            Group group = label.groups.get(index);
            return entry -> usual - Competition.crowding(sums[group.rows()[entry]], ownShare(group, entry));
        });
    }
}
