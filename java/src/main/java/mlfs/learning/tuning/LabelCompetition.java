package mlfs.learning.tuning;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import mlfs.common.Job;
import mlfs.learning.linear.LinearModel;
import mlfs.selection.Problem;
import mlfs.selection.Selection;

/**
 * Labels compete for a row. Where rows have a fairly steady number of labels, a label is likelier than its own features
 * say when no other is likely, and less so when many are. So its margin falls with the logarithm of the sum of the
 * other labels' probabilities.
 *
 * @param strength how far the margin falls for each unit of that logarithm
 * @param usual the logarithm at which the margin stays as it is
 */
public record LabelCompetition(double strength, double usual) {
    private static final double[] STRENGTHS = {0, 0.5, 1, 1.5, 2};

    /** Keeps the logarithm finite. */
    private static final double LEAST_SUM = 1e-3;

    private static final double[] BIN_PROBABILITIES = IntStream.range(0, Outcomes.BINS)
            .mapToDouble(bin -> LinearModel.logistic(Outcomes.centre(bin)))
            .toArray();

    /** The strength that suits the held-out rows best, or null if none gains {@code evidence} nats over having none. */
    static LabelCompetition fit(Selection selection, List<Trial> trials, double evidence, Job job) {
        double[] sums = sums(trials);
        double usual =
                Arrays.stream(sums).map(sum -> crowding(sum, 0)).average().orElse(0);
        List<double[]> byLabel = job.map(
                trials.size(),
                label -> trials.get(label) == null
                        ? new double[STRENGTHS.length]
                        : losses(selection, label, trials.get(label).bins(), sums, usual));
        double[] losses = new double[STRENGTHS.length];
        byLabel.forEach(own -> Arrays.setAll(losses, step -> losses[step] + own[step]));
        int best = 0;
        for (int step = 1; step < losses.length; step++) {
            best = losses[step] < losses[best] ? step : best;
        }
        return losses[best] < losses[0] - evidence ? new LabelCompetition(STRENGTHS[best], usual) : null;
    }

    private static double[] losses(Selection selection, int label, short[] bins, double[] sums, double usual) {
        Problem problem = selection.problems().get(label);
        double[] crowding = crowding(bins, sums);
        return Arrays.stream(STRENGTHS)
                .mapToObj(strength -> new LabelCompetition(strength, usual).shifted(bins, crowding))
                .map(shifted -> Outcomes.of(shifted, problem.rows(), problem.positives(), selection.data()))
                .mapToDouble(Calibration::leastLoss)
                .toArray();
    }

    /** The trials with their held-out margins shifted. A constant label's trial is null. */
    List<Trial> applyToTrials(List<Trial> trials, Job job) {
        double[] sums = sums(trials);
        return job.map(trials.size(), label -> {
            Trial trial = trials.get(label);
            return trial == null
                    ? null
                    : new Trial(trial.candidate(), shifted(trial.bins(), crowding(trial.bins(), sums)), trial.loss());
        });
    }

    /** Shifts, in place, the probabilities by row of the labels that are not constant. */
    public void apply(List<double[]> probabilities, Job job) {
        double[] sums = new double[probabilities.isEmpty() ? 0 : probabilities.get(0).length];
        probabilities.forEach(own -> Arrays.setAll(sums, row -> sums[row] + own[row]));
        job.forEach(probabilities.size(), label -> {
            double[] own = probabilities.get(label);
            Arrays.setAll(
                    own,
                    row -> LinearModel.logistic(
                            Math.log(own[row] / (1 - own[row])) + shift(crowding(sums[row], own[row]))));
        });
    }

    private short[] shifted(short[] bins, double[] crowding) {
        short[] shifted = bins.clone();
        for (int row = 0; row < bins.length; row++) {
            if (bins[row] >= 0) {
                shifted[row] = (short) Outcomes.bin(Outcomes.centre(bins[row]) + shift(crowding[row]));
            }
        }
        return shifted;
    }

    private double shift(double crowding) {
        return strength * (usual - crowding);
    }

    private static double[] sums(List<Trial> trials) {
        List<short[]> held =
                trials.stream().filter(Objects::nonNull).map(Trial::bins).toList();
        double[] sums = new double[held.get(0).length];
        held.forEach(bins -> Arrays.setAll(sums, row -> sums[row] + probability(bins[row])));
        return sums;
    }

    private static double[] crowding(short[] bins, double[] sums) {
        double[] crowding = new double[bins.length];
        Arrays.setAll(crowding, row -> crowding(sums[row], probability(bins[row])));
        return crowding;
    }

    private static double crowding(double sum, double own) {
        return Math.log(sum - own + LEAST_SUM);
    }

    private static double probability(short bin) {
        return bin < 0 ? 0 : BIN_PROBABILITIES[bin];
    }
}
