package mlfs.learning.budget;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import mlfs.common.Order;
import mlfs.data.Feature;
import mlfs.learning.linear.LinearModel;
import mlfs.learning.tuning.heldout.FoldMargins;
import mlfs.selection.Ranking;
import mlfs.selection.embedded.ElasticNet;
import mlfs.selection.embedded.ScaledColumns;

/**
 * A label's weights on the scaled columns.
 *
 * @param gains for each weight, what the budget gains by keeping it
 */
record LabelWeights(ScreenedColumns used, double[] weights, double[] gains, double bias) {
    static final LabelWeights NONE = new LabelWeights(ScreenedColumns.NONE, new double[0], new double[0], 0);

    /** The bits of a float that hold three decimal digits. */
    private static final int THREE_DIGITS = 0xFFFFF000;

    LabelWeights shifted(double shift) {
        return new LabelWeights(used, weights, gains, bias + shift);
    }

    /** The features that have a weight, each with the gain of all its columns. */
    Ranking ranking(ScaledColumns scaled) {
        long[] byColumn = new long[weights.length];
        Arrays.setAll(byColumn, place -> (long) used.columns()[place] << Integer.SIZE | place);
        Arrays.sort(byColumn);
        int[] features = new int[weights.length];
        double[] sums = new double[weights.length];
        int count = 0;
        for (long entry : byColumn) {
            int feature = feature((int) entry, scaled);
            if (count == 0 || features[count - 1] != feature) {
                features[count++] = feature;
            }
            sums[count - 1] += gains[(int) entry];
        }
        int[] best = Order.highest(Arrays.copyOf(sums, count), count);
        double[] scores = ScreenedColumns.pick(sums, best);
        // A gain is an estimate, and further digits would only fill the model's file.
        Arrays.setAll(scores, rank -> Float.intBitsToFloat(Float.floatToIntBits((float) scores[rank]) & THREE_DIGITS));
        return new Ranking(IntStream.of(best).map(place -> features[place]).toArray(), scores);
    }

    /** Only the weights of the given features, which are in rising order. */
    LabelWeights keep(int[] features, ScaledColumns scaled) {
        return keep(place -> Arrays.binarySearch(features, feature(place, scaled)) >= 0);
    }

    LabelWeights withoutZeros() {
        return keep(place -> weights[place] != 0);
    }

    private LabelWeights keep(IntPredicate kept) {
        int[] places = IntStream.range(0, weights.length).filter(kept).toArray();
        return new LabelWeights(
                used.keep(places), ScreenedColumns.pick(weights, places), ScreenedColumns.pick(gains, places), bias);
    }

    /** The margins of some rising rows. */
    FoldMargins margins(ScaledColumns scaled, int[] rows) {
        double[] sums = new double[scaled.rowCount()];
        for (int place = 0; place < weights.length; place++) {
            ElasticNet.addTo(sums, scaled.columns().get(used.columns()[place]), weights[place]);
        }
        int[] touched = new int[rows.length];
        double[] margins = new double[rows.length];
        int count = 0;
        for (int row : rows) {
            touched[count] = row;
            margins[count] = bias + sums[row];
            count += sums[row] == 0 ? 0 : 1;
        }
        return new FoldMargins(rows, Arrays.copyOf(touched, count), Arrays.copyOf(margins, count), bias);
    }

    /** The same model on the raw cells of its features, which are given in rising order. */
    LinearModel model(int[] features, ScaledColumns scaled, List<Feature> described) {
        double[][] factors = new double[features.length][];
        Arrays.setAll(factors, at -> {
            int values = described.get(features[at]).values().size();
            return new double[values > 2 ? values : 1];
        });
        double[] missing = new double[features.length];
        double constant = bias;
        for (int place = 0; place < weights.length; place++) {
            ScaledColumns.Source source = scaled.source(used.columns()[place]);
            int at = Arrays.binarySearch(features, source.feature());
            // A float takes half the room in the model's file.
            double weight = (float) weights[place];
            // A zero cell must add nothing, so what it would add goes to the bias and is taken from all other cells.
            double atZero = source.value() == 0 ? weight : -weight * (source.centre() / source.unit());
            constant += atZero;
            missing[at] += described.get(source.feature()).isWord() ? 0 : weight * source.fill() - atZero;
            if (source.value() == 0) {
                for (int value = 1; value < factors[at].length; value++) {
                    factors[at][value] -= weight;
                }
            } else {
                factors[at][Math.max(0, source.value())] += weight / source.unit();
            }
        }
        return new LinearModel(constant, factors, missing);
    }

    private int feature(int place, ScaledColumns scaled) {
        return scaled.source(used.columns()[place]).feature();
    }
}
