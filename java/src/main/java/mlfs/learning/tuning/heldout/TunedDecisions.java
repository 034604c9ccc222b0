package mlfs.learning.tuning.heldout;

import java.util.List;
import mlfs.common.Job;
import mlfs.learning.Node;
import mlfs.learning.decision.Competition;
import mlfs.learning.decision.PlattScaling;
import mlfs.learning.tuning.TuningGoal;
import mlfs.selection.Selection;

/**
 * What turns the labels' margins into probabilities and predictions.
 *
 * @param competition null if the labels do not compete
 * @param calibrations by label, of its margin after the competition, given its parents; null for a constant label
 * @param thresholds by label, the calibrated probability from which it is predicted
 * @param estimate the goal's measure on the held-out rows; NaN if no fold could fit any label
 */
public record TunedDecisions(
        Competition competition, List<Calibration> calibrations, double[] thresholds, double estimate) {
    /** The held-out log-likelihood, in nats, that a choice must gain to replace the usual one. */
    public static final double EVIDENCE = 2;

    /**
     * Decides them all.
     *
     * @param labels by label; null for a constant one
     * @param mayCompete whether competition is tried, which it is on flat labels only
     */
    public static TunedDecisions fit(
            Selection selection, List<HeldOut> labels, TuningGoal goal, boolean mayCompete, Job job) {
        CompetitionSearch search = mayCompete && selection.enforced().isFlat()
                ? new CompetitionSearch(labels, selection.data().rowCount())
                : null;
        Competition competition = search == null ? null : search.best(EVIDENCE, job);
        List<HeldOut> shifted = competition == null ? labels : search.apply(competition, job);
        List<Calibration> calibrations = PooledCalibration.of(shifted, job);
        ThresholdSearch thresholds = new ThresholdSearch(selection.data(), selection.enforced(), shifted, calibrations);
        double f = thresholds.choose(goal, job);
        return new TunedDecisions(
                competition,
                calibrations,
                thresholds.probabilities(),
                goal == TuningGoal.MICRO_AUPRC && !Double.isNaN(f)
                        ? PooledPrecision.of(selection, shifted, calibrations)
                        : f);
    }

    /** The node of a label that is not constant, with its calibration. */
    public Node calibrated(int label, Node node) {
        Calibration line = calibrations.get(label);
        return new Node(
                node.features(),
                node.model(),
                node.learner(),
                node.cost(),
                new PlattScaling(line.slope(), line.intercept()));
    }
}
