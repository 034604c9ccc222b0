package mlfs.learning.tuning.heldout;

import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import mlfs.common.Job;
import mlfs.data.Dataset;
import mlfs.data.Hierarchy;
import mlfs.learning.BinaryModel;
import mlfs.learning.Node;
import mlfs.learning.decision.Competition;
import mlfs.learning.decision.PlattScaling;
import mlfs.learning.tuning.TuningGoal;
import mlfs.selection.Ranking;

/**
 * What turns the labels' margins into probabilities and predictions.
 *
 * @param competition null if the labels do not compete
 * @param calibrations by label, of its margin after the competition, given its parents; null for a constant label
 * @param thresholds by label, the model's own probability from which it is predicted
 * @param microF the held-out micro F at those thresholds
 */
public record TunedDecisions(
        Competition competition, List<Calibration> calibrations, double[] thresholds, double microF) {
    /** The held-out log-likelihood, in nats, that a choice must gain to replace the usual one. */
    public static final double EVIDENCE = 2;

    /**
     * Decides all three.
     *
     * @param enforced the hierarchy that predictions respect
     * @param labels by label; null for a constant one
     * @param mayCompete whether competition is tried, which it is on flat labels only
     */
    public static TunedDecisions fit(
            Dataset data, Hierarchy enforced, List<HeldOut> labels, TuningGoal goal, boolean mayCompete, Job job) {
        CompetitionSearch search =
                mayCompete && enforced.isFlat() ? new CompetitionSearch(labels, data.rowCount()) : null;
        Competition competition = search == null ? null : search.best(EVIDENCE, job);
        List<HeldOut> shifted = competition == null ? labels : search.apply(competition, job);
        List<Calibration> calibrations = PooledCalibration.of(shifted, job);
        Thresholds thresholds = new Thresholds(data, enforced, shifted, calibrations);
        double microF = thresholds.choose(goal, job);
        return new TunedDecisions(competition, calibrations, thresholds.probabilities(), microF);
    }

    /** The node of a label that is not constant. */
    public Node node(int label, Ranking features, BinaryModel model, String learner, double cost) {
        Calibration line = calibrations.get(label);
        return new Node(features, model, learner, cost, new PlattScaling(line.slope(), line.intercept()));
    }

    /** The nodes' thresholds as calibrated probabilities. {@code decidedAs} names the label whose decisions each took. */
    public double[] calibratedThresholds(List<Node> nodes, IntUnaryOperator decidedAs) {
        return IntStream.range(0, nodes.size())
                .mapToDouble(label -> nodes.get(label).scaling() == null
                        ? 0.5
                        : nodes.get(label).calibrated(thresholds[decidedAs.applyAsInt(label)]))
                .toArray();
    }
}
