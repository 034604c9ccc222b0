package mlfs.learning;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import mlfs.common.Order;
import mlfs.data.Feature;
import mlfs.learning.linear.LinearModel;
import mlfs.learning.weighting.Weighting;
import mlfs.selection.Ranking;

/**
 * What one feature adds to the margin of a linear model, said so that it can be read without knowing the encoding.
 *
 * @param term what the weight multiplies: the feature, one of its values, or a function of it
 * @param weight NaN where no single number tells it
 * @param shape in that case what it adds at some of its values, beside what a missing cell adds; otherwise null
 */
public record Effect(String term, double weight, String shape) {
    private static final int MOST_POINTS = 7;

    /** The effect of each of a label's features, in the order of their ranking. Other learners have only names. */
    public static List<Effect> of(Model model, int label) {
        Ranking ranking = model.features(label);
        int[] columns = ranking.columns();
        Node node = model.node(label);
        return IntStream.of(ranking.features())
                .mapToObj(feature -> node != null && node.model() instanceof LinearModel linear
                        ? of(model, feature, linear, Arrays.binarySearch(columns, feature))
                        : new Effect(model.featureName(feature), Double.NaN, null))
                .toList();
    }

    private static Effect of(Model model, int index, LinearModel linear, int place) {
        String name = model.featureName(index);
        double[] weights = linear.weights()[place];
        if (index >= model.schema().features().size()) {
            return new Effect(name, weights[0], null);
        }
        Feature feature = model.schema().features().get(index);
        String cell = hasTwoNamedValues(feature) ? valueOf(feature, 1) : name;
        Weighting weighting = model.features().weighting();
        String term = weighting == null ? cell : weighting.describe(index, cell);
        double usual = linear.missing()[place];
        if (linear.bends(place)) {
            double[] knots = linear.knots()[place];
            return new Effect(
                    "spline(" + term + ")", Double.NaN, shape(weights, usual, at -> "at " + rounded(knots[at])));
        }
        if (weights.length > 1) {
            return new Effect(
                    term,
                    Double.NaN,
                    shape(weights, usual, at -> "for " + feature.values().get(at)));
        }
        // Naming the value that speaks for the label makes it the same whichever value a file lists first.
        return hasTwoNamedValues(feature) && term.equals(cell) && weights[0] < 0
                ? new Effect(valueOf(feature, 0), -weights[0], null)
                : new Effect(term, weights[0], null);
    }

    /** Whether a sign alone would not say which of the feature's values it belongs to. */
    public static boolean hasTwoNamedValues(Feature feature) {
        return feature.values().size() == 2 && !feature.isZeroOne();
    }

    /** As in {@code glucose=high}. */
    public static String valueOf(Feature feature, int value) {
        return feature.name() + "=" + feature.values().get(value);
    }

    /** All points if they are few, and else the two ends, the middle, the lowest and the highest. */
    private static String shape(double[] adds, double usual, IntFunction<String> where) {
        int[] order = Order.highest(adds, adds.length);
        int last = adds.length - 1;
        IntStream shown = adds.length <= MOST_POINTS
                ? IntStream.rangeClosed(0, last)
                : IntStream.of(0, last / 2, last, order[0], order[last])
                        .distinct()
                        .sorted();
        return shown.mapToObj(at -> String.format(Locale.ROOT, "%+.2f %s", adds[at] - usual, where.apply(at)))
                .collect(Collectors.joining("; "));
    }

    private static String rounded(double cell) {
        return new BigDecimal(cell)
                .round(new MathContext(4))
                .stripTrailingZeros()
                .toPlainString();
    }

    /** The term with its weight or shape. */
    @Override
    public String toString() {
        if (shape != null) {
            return term + " [" + shape + "]";
        }
        return Double.isNaN(weight) ? term : String.format(Locale.ROOT, "%s %+.3g", term, weight);
    }
}
