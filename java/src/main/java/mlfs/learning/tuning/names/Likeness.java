package mlfs.learning.tuning.names;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import mlfs.common.Order;

/**
 * How like a label's name a row is: a weighted sum of its cells, which a linear model can therefore take in.
 *
 * @param weights by feature; those of terms are positive
 */
record Likeness(int[] features, double[] weights) {
    static final Likeness NONE = new Likeness(new int[0], new double[0]);

    static Likeness of(TreeMap<Integer, Double> weights) {
        return weights.isEmpty()
                ? NONE
                : new Likeness(
                        weights.keySet().stream().mapToInt(Integer::intValue).toArray(),
                        weights.values().stream()
                                .mapToDouble(Double::doubleValue)
                                .toArray());
    }

    /** The sum of some, each times its factor. */
    static Likeness sum(List<Likeness> parts, double[] factors) {
        TreeMap<Integer, Double> sums = new TreeMap<>();
        for (int part = 0; part < factors.length; part++) {
            if (factors[part] != 0) {
                parts.get(part).addTo(sums, factors[part]);
            }
        }
        return of(sums);
    }

    void addTo(Map<Integer, Double> sums, double factor) {
        for (int place = 0; place < features.length; place++) {
            sums.merge(features[place], factor * weights[place], Double::sum);
        }
    }

    int size() {
        return features.length;
    }

    /** At most {@code most} of the weights that reach {@code least}, and those of the {@code spared} features. */
    Likeness strongest(int most, double least, IntPredicate spared) {
        double[] sizes = new double[weights.length];
        Arrays.setAll(sizes, place -> spared.test(features[place]) ? Double.POSITIVE_INFINITY : weights[place]);
        int[] kept = IntStream.of(Order.highest(
                        sizes,
                        most + (int) IntStream.of(features).filter(spared).count()))
                .filter(place -> sizes[place] >= least)
                .sorted()
                .toArray();
        return new Likeness(
                IntStream.of(kept).map(place -> features[place]).toArray(),
                IntStream.of(kept).mapToDouble(place -> weights[place]).toArray());
    }
}
