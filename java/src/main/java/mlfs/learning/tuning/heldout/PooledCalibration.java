package mlfs.learning.tuning.heldout;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import mlfs.common.Job;

/**
 * Calibrates all labels. Each leaves the pooled line of its learner only as far as its own rows bear out. No line suits
 * all margins, and the mass of plain negatives would settle it, so all lines then get one correction in which the
 * likely rows count most: theirs are the probabilities that people read and act on.
 */
final class PooledCalibration {
    /** Below this probability a row counts ever less in the correction. */
    private static final double LIKELY = 0.1;

    private PooledCalibration() {}

    /** By label; null for a constant one. */
    static List<Calibration> of(List<HeldOut> labels, Job job) {
        Map<String, Calibration> pooled =
                pooled(labels, index -> labels.get(index).outcomes());
        // With only a sample held out, their own lines would set those labels apart in a row's ranking.
        boolean sampled = labels.stream().anyMatch(label -> label != null && label.standsFor == 0);
        List<Calibration> lines = job.map(labels.size(), index -> {
            HeldOut label = labels.get(index);
            if (label == null) {
                return null;
            }
            Calibration shared = pooled.getOrDefault(label.learner, Calibration.IDENTITY);
            return label.complete && !sampled ? Calibration.fit(label.outcomes(), shared) : shared;
        });
        RarityTrend trend = sampled ? RarityTrend.fit(labels, lines) : new RarityTrend(0, 0);
        List<Calibration> own = job.map(
                labels.size(),
                index -> labels.get(index) == null ? null : lines.get(index).then(trend.shiftOf(labels.get(index))));
        Map<String, Calibration> corrections =
                pooled(labels, index -> labels.get(index).outcomes().calibrated(own.get(index), LIKELY));
        return job.map(labels.size(), index -> {
            HeldOut label = labels.get(index);
            return label == null
                    ? null
                    : own.get(index).then(corrections.getOrDefault(label.learner, Calibration.IDENTITY));
        });
    }

    /** By learner, the line that fits the outcomes of all its labels together. */
    private static Map<String, Calibration> pooled(List<HeldOut> labels, IntFunction<Outcomes> outcomes) {
        Map<String, Outcomes> sums = new HashMap<>();
        for (int index = 0; index < labels.size(); index++) {
            HeldOut label = labels.get(index);
            if (label != null && label.complete) {
                sums.computeIfAbsent(label.learner, key -> new Outcomes()).add(outcomes.apply(index), label.standsFor);
            }
        }
        Map<String, Calibration> lines = new HashMap<>();
        sums.forEach((learner, sum) -> lines.put(learner, Calibration.fit(sum, Calibration.IDENTITY)));
        return lines;
    }
}
