package mlfs.learning;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import mlfs.data.Feature;
import mlfs.learning.linear.LinearModel;
import mlfs.learning.weighting.Weighting;
import mlfs.selection.Ranking;

/**
 * What one feature adds to the margin of a linear model, said so that it can be read without knowing the encoding.
 *
 * @param term what the weight multiplies: the feature, one of its values, or a function of it
 * @param weight NaN where no single number tells it
 * @param curve in that case what it adds at its values, beside what a missing cell adds; otherwise null
 */
public record Effect(String term, double weight, @JsonIgnore Shape curve) {
    /** The effect of each of a label's features, in the order of their ranking. Other learners have only names. */
    public static List<Effect> of(Model model, int label) {
        Ranking ranking = model.features(label);
        int[] columns = ranking.columns();
        Node node = model.node(label);
        LinearModel linear = node != null && node.model() instanceof LinearModel own ? own : null;
        int[] partners =
                linear == null || linear.trees() == null ? null : linear.trees().partners(columns.length);
        return IntStream.of(ranking.features())
                .mapToObj(feature -> {
                    int place = Arrays.binarySearch(columns, feature);
                    if (partners != null && partners[place] >= 0) {
                        return inTrees(model, feature, linear, place, columns[partners[place]]);
                    }
                    return linear == null
                            ? new Effect(model.featureName(feature), Double.NaN, null)
                            : of(model, feature, linear, place);
                })
                .toList();
    }

    /** What such a feature adds depends on others, so this is its average, and the term names its chief partner. */
    private static Effect inTrees(Model model, int index, LinearModel linear, int place, int partner) {
        Feature feature = model.schema().features().get(index);
        double[] cells = feature.isNumeric()
                ? linear.trees().telling(place)
                : IntStream.range(0, feature.values().size()).asDoubleStream().toArray();
        double[] adds = Arrays.stream(cells)
                .map(cell -> linear.contribution(place, cell) + linear.trees().averageGain(place, cell))
                .toArray();
        String with = partner == index ? ")" : ", with " + model.featureName(partner) + ")";
        if (feature.values().size() == 2) {
            int value = hasTwoNamedValues(feature) && adds[1] < adds[0] ? 0 : 1;
            String cell = hasTwoNamedValues(feature) ? valueOf(feature, value) : feature.name();
            return new Effect("trees(" + cell + with, adds[value] - adds[1 - value], null);
        }
        double usual = Arrays.stream(adds).average().orElseThrow();
        Arrays.setAll(adds, at -> adds[at] - usual);
        Weighting weighting = model.features().weighting();
        return new Effect(
                "trees(" + (weighting == null ? feature.name() : weighting.describe(index, feature.name())) + with,
                Double.NaN,
                feature.isNumeric() ? new Shape(cells, null, adds) : new Shape(null, feature.values(), adds));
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
        double[] adds = Arrays.stream(weights).map(weight -> weight - usual).toArray();
        if (linear.bends(place)) {
            return new Effect("spline(" + term + ")", Double.NaN, new Shape(linear.knots()[place], null, adds));
        }
        if (weights.length > 1) {
            return new Effect(term, Double.NaN, new Shape(null, feature.values(), adds));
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

    /** The curve in words, or null. */
    @JsonProperty
    public String shape() {
        return curve == null ? null : curve.toString();
    }

    /** The term with its weight or shape. */
    @Override
    public String toString() {
        if (curve != null) {
            return term + " [" + curve + "]";
        }
        return Double.isNaN(weight) ? term : String.format(Locale.ROOT, "%s %+.3g", term, weight);
    }
}
