package mlfs.learning.linear;

import java.util.Arrays;
import java.util.List;
import mlfs.data.Dataset;
import mlfs.data.encoding.Basis;

/** Folds the encoding into a solver's weights, which gives a model of the features' raw cells. */
public final class Decoder {
    private Decoder() {}

    /**
     * The model that equals {@code weights} on the columns of {@code bases}.
     *
     * @param features rising, with the feature of every basis
     */
    public static LinearModel decode(Dataset data, int[] features, List<Basis> bases, double[] weights, double bias) {
        double[][] factors = new double[features.length][];
        Arrays.setAll(factors, place -> {
            int values = data.feature(features[place]).values().size();
            return new double[values > 2 ? values : 1];
        });
        double[][] knots = null;
        double[] missing = new double[features.length];
        double constant = bias;
        for (int column = 0; column < bases.size(); column++) {
            Basis basis = bases.get(column);
            double weight = weights[column];
            int place = Arrays.binarySearch(features, basis.feature());
            // A zero cell must add nothing, so what it would add goes to the bias and is taken from all other cells.
            double atZero = basis.at(0);
            constant += weight * atZero;
            missing[place] += weight * (basis.fill() - atZero);
            if (basis instanceof Basis.Line line) {
                factors[place][0] += weight / line.unit();
            } else if (basis instanceof Basis.Value one && one.value() > 0) {
                factors[place][one.value()] += weight;
            } else if (basis instanceof Basis.Value) {
                for (int value = 1; value < factors[place].length; value++) {
                    factors[place][value] -= weight;
                }
            } else if (basis instanceof Basis.Spline spline) {
                knots = knots == null ? new double[features.length][] : knots;
                if (knots[place] == null) {
                    knots[place] = spline.knots();
                    factors[place] = new double[spline.knots().length];
                }
                for (int knot = 0; knot < factors[place].length; knot++) {
                    factors[place][knot] += weight * (spline.values()[knot] - atZero);
                }
            }
        }
        return new LinearModel(constant, factors, missing, knots);
    }
}
