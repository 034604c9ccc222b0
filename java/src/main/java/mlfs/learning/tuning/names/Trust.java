package mlfs.learning.tuning.names;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import mlfs.common.Job;
import mlfs.data.Column;
import mlfs.data.Dataset;
import mlfs.data.RowSets;
import mlfs.learning.linear.LinearModel;
import mlfs.selection.Problem;

/**
 * Finds how far the rows bear each channel of the names out. It is one logistic regression for all labels, in which
 * each has its own bias and all share the channels' weights. Those are few, so they need no held-out rows.
 */
final class Trust {
    /** The inverse variance of a weight's prior. */
    private static final double PRECISION = 0.02;

    /** The gain in nats that chance can give a channel. Only what lies beyond it counts. */
    private static final double CHANCE = 1.5;

    private static final int MOST_STEPS = 30;
    private static final int SWEEPS = 200;
    private static final double TOLERANCE = 0.02;

    /** Beyond so many positives a label's rows count ever less, by this power: names matter most to the rare. */
    private static final double FEW_POSITIVES = 5;

    private static final double FADING = 0.75;

    /** The rows of each class that stand for a label's. */
    private static final int ROWS = 150;

    /**
     * Some of a label's rows.
     *
     * @param cells by row and channel
     * @param weights by row, with its class as the sign
     */
    record Sample(double[][] cells, double[] weights, double positives) {
        /** Rows that are like the name are likelier to be drawn. Those that are not at all become one. */
        static Sample of(Dataset data, Problem problem, List<Column> channels) {
            double[] likeness = new double[data.rowCount()];
            for (Column channel : channels) {
                for (int entry = 0; entry < channel.size(); entry++) {
                    likeness[channel.rows()[entry]] += Math.abs(channel.value(entry));
                }
            }
            int[] all =
                    problem.rows() == null ? IntStream.range(0, likeness.length).toArray() : problem.rows();
            int[] touched = IntStream.of(all).filter(row -> likeness[row] > 0).toArray();
            int[] negatives = RowSets.difference(touched, problem.positives());
            Column first = draw(data, problem.positives(), row -> 1);
            Column second = draw(data, negatives, row -> likeness[row] * likeness[row]);
            double say = Math.pow(1 + problem.positives().length / FEW_POSITIVES, -FADING);
            double[][] cells = new double[first.size() + second.size() + 1][channels.size()];
            double[] weights = new double[cells.length];
            double positives = 0;
            for (int at = 0; at < cells.length - 1; at++) {
                boolean positive = at < first.size();
                int row = positive ? first.rows()[at] : second.rows()[at - first.size()];
                Arrays.setAll(cells[at], channel -> channels.get(channel).at(row));
                weights[at] = say * (positive ? first.value(at) : -second.value(at - first.size()));
                positives += Math.max(0, weights[at]);
            }
            weights[cells.length - 1] =
                    -say * Math.max(0, problem.negativeWeight() - Problem.weightOf(data, negatives));
            return new Sample(cells, weights, positives);
        }

        /** The drawn rows, with the weight that each stands for. */
        private static Column draw(Dataset data, int[] rows, IntToDoubleFunction importance) {
            double total = IntStream.of(rows).mapToDouble(importance).sum();
            Column.Builder drawn = new Column.Builder();
            double due = 0.5;
            for (int row : rows) {
                double chance = Math.min(1, ROWS * (1.0 / rows.length + importance.applyAsDouble(row) / total));
                due += chance;
                if (due >= 1) {
                    due -= 1;
                    drawn.add(row, data.weight(row) / chance);
                }
            }
            return drawn.build();
        }
    }

    /** The loss at some weights with its first and second derivatives, where each bias is at its best. */
    private record Shape(double loss, double[] slopes, double[][] curvatures) {}

    private final List<Sample> samples;
    private final int channels;
    private final Job job;

    Trust(List<Sample> samples, int channels, Job job) {
        this.samples = samples;
        this.channels = channels;
        this.job = job;
    }

    /** By channel. None is negative, and all are 0 if names do no better than chance. */
    double[] weights() {
        double[] weights = new double[channels];
        Shape shape = shape(weights);
        double unaided = shape.loss;
        double[] target = target(weights, shape);
        for (int step = 0; step < MOST_STEPS; step++) {
            Shape there = shape(target);
            if (Math.abs(there.loss - shape.loss) < TOLERANCE) {
                break;
            }
            if (there.loss < shape.loss) {
                weights = target;
                shape = there;
                target = target(weights, shape);
            } else {
                for (int channel = 0; channel < channels; channel++) {
                    target[channel] = (3 * weights[channel] + target[channel]) / 4;
                }
            }
        }
        double gain = unaided - shape.loss;
        double chance = CHANCE
                * (1 + Arrays.stream(weights).filter(weight -> weight > 0).count());
        double share = gain > chance ? 1 - Math.pow(chance / gain, 2) : 0;
        return Arrays.stream(weights).map(weight -> share * weight).toArray();
    }

    /** Newton's step among weights that are not negative, by coordinate descent. */
    private double[] target(double[] from, Shape shape) {
        double[] target = from.clone();
        for (int sweep = 0; sweep < SWEEPS; sweep++) {
            for (int channel = 0; channel < channels; channel++) {
                double slope = shape.slopes[channel];
                for (int other = 0; other < channels; other++) {
                    slope += shape.curvatures[channel][other] * (target[other] - from[other]);
                }
                target[channel] = Math.max(0, target[channel] - slope / shape.curvatures[channel][channel]);
            }
        }
        return target;
    }

    private Shape shape(double[] weights) {
        double loss = 0;
        double[] slopes = new double[channels];
        double[][] curvatures = new double[channels][channels];
        for (int channel = 0; channel < channels; channel++) {
            loss += PRECISION * weights[channel] * weights[channel] / 2;
            slopes[channel] = PRECISION * weights[channel];
            curvatures[channel][channel] = PRECISION;
        }
        for (Shape own : job.map(samples.size(), label -> shape(samples.get(label), weights))) {
            loss += own.loss;
            for (int channel = 0; channel < channels; channel++) {
                slopes[channel] += own.slopes[channel];
                for (int other = 0; other < channels; other++) {
                    curvatures[channel][other] += own.curvatures[channel][other];
                }
            }
        }
        return new Shape(loss, slopes, curvatures);
    }

    private Shape shape(Sample sample, double[] weights) {
        double[] margins = new double[sample.cells.length];
        for (int row = 0; row < margins.length; row++) {
            for (int channel = 0; channel < channels; channel++) {
                margins[row] += weights[channel] * sample.cells[row][channel];
            }
        }
        double bias = Intercept.of(margins, sample.weights, sample.positives);
        double loss = 0;
        double total = Double.MIN_NORMAL;
        double[] slopes = new double[channels];
        double[] sums = new double[channels];
        double[][] curvatures = new double[channels][channels];
        for (int row = 0; row < margins.length; row++) {
            double weight = Math.abs(sample.weights[row]);
            double margin = Math.signum(sample.weights[row]) * (bias + margins[row]);
            double wrong = LinearModel.logistic(-margin);
            double curvature = weight * wrong * (1 - wrong);
            loss += weight * (Math.max(0, -margin) - Math.log(Math.max(wrong, 1 - wrong)));
            total += curvature;
            double[] cells = sample.cells[row];
            for (int channel = 0; channel < channels; channel++) {
                slopes[channel] -= sample.weights[row] * wrong * cells[channel];
                sums[channel] += curvature * cells[channel];
                for (int other = 0; cells[channel] != 0 && other < channels; other++) {
                    curvatures[channel][other] += curvature * cells[channel] * cells[other];
                }
            }
        }
        for (int channel = 0; channel < channels; channel++) {
            for (int other = 0; other < channels; other++) {
                curvatures[channel][other] -= sums[channel] * sums[other] / total;
            }
        }
        return new Shape(loss, slopes, curvatures);
    }
}
