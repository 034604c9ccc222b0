package mlfs.learning;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.DoubleStream;
import mlfs.common.Job;
import mlfs.data.Dataset;
import mlfs.learning.decision.Rule;
import mlfs.learning.decision.Thresholds;
import mlfs.learning.tuning.TuningGoal;
import mlfs.selection.Problem;

/**
 * How good a model is likely to be on new rows.
 *
 * @param measure the {@link TuningGoal}'s name
 * @param value on rows that the inner folds held out
 * @param constant what the best answer that is the same for every row gets on the training rows
 */
public record Estimate(String measure, double value, double constant) {
    /** A model of noise beats the constant answer by up to about this much, by luck and by having been tuned. */
    private static final double LEAST_GAIN = 0.02;

    /** The weight of a label's positive rows, and of all in which it is known. */
    private record Share(double positive, double known) {
        double rate() {
            return positive / known;
        }
    }

    public static Estimate of(TuningGoal goal, double value, Dataset training) {
        double all = training.weights() == null
                ? training.rowCount()
                : DoubleStream.of(training.weights()).sum();
        List<Share> commonestFirst = training.labels().stream()
                .map(label -> new Share(
                        Problem.weightOf(training, label.presentRows()),
                        all - Problem.weightOf(training, label.missingRows())))
                .filter(share -> share.positive() > 0)
                .sorted(Comparator.comparingDouble(Share::rate).reversed())
                .toList();
        return new Estimate(goal.toString(), value, constant(goal, commonestFirst));
    }

    /** Macro F is best with every label, micro F with the commonest few, and a ranking puts the commonest first. */
    private static double constant(TuningGoal goal, List<Share> labels) {
        if (goal == TuningGoal.MACRO_F1) {
            return labels.stream()
                    .mapToDouble(share -> 2 * share.positive() / (share.positive() + share.known()))
                    .average()
                    .orElse(0);
        }
        double positives = labels.stream().mapToDouble(Share::positive).sum();
        double hits = 0;
        double taken = 0;
        double ranked = 0;
        double best = 0;
        double area = 0;
        for (int place = 0; place < labels.size(); place++) {
            hits += labels.get(place).positive();
            taken += labels.get(place).known();
            best = Math.max(best, 2 * hits / (taken + positives));
            if (place + 1 == labels.size()
                    || labels.get(place + 1).rate() < labels.get(place).rate()) {
                area += (hits - ranked) / positives * hits / taken;
                ranked = hits;
            }
        }
        return goal == TuningGoal.MICRO_F1 ? best : area;
    }

    /** What every front end says of it, for a model with this rule. */
    public List<String> sentences(Rule rule) {
        boolean asTuned = rule instanceof Thresholds || measure.equals(TuningGoal.MICRO_AUPRC.toString());
        String figures = String.format(
                Locale.ROOT,
                "Held-out estimate: %s %.3f%s. The best constant answer gets %.3f.",
                measure,
                value,
                asTuned ? "" : " by thresholds, in place of " + rule.decision(),
                constant);
        return warning() == null ? List.of(figures) : List.of(figures, "Warning: " + warning());
    }

    /** Gives the warning as a notice, if there is one. */
    public void warn(Job job) {
        if (warning() != null) {
            job.notice(warning());
        }
    }

    /** What must be said of a model that is no better than the constant answer; null for one that is. */
    private String warning() {
        // Near 0 and 1 there is less room for luck.
        double luck = Math.min(LEAST_GAIN, Math.min(constant, 1 - constant) / 4);
        return value > constant + luck
                ? null
                : "This model is no better than a constant answer, as far as these rows can tell. Do not rely"
                        + " on it: it needs more rows, or other features.";
    }
}
