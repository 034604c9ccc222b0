package mlfs.learning.tuning.names;

import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import mlfs.common.Order;
import mlfs.data.Column;
import mlfs.learning.Node;
import mlfs.learning.linear.LinearModel;
import mlfs.selection.Ranking;

/** The weights that a label is expected to have from its name alone. Its rows then correct them. */
public final class NamePrior {
    public static final NamePrior NONE = new NamePrior(Likeness.NONE, Map.of(), Column.EMPTY, 1);

    private final Likeness likeness;

    /** By feature, what is taken from its cells before they are weighted, where that is not 0. */
    private final Map<Integer, Double> centres;

    private final Column margins;
    private final double factor;

    NamePrior(Likeness likeness, Map<Integer, Double> centres, Column margins, double factor) {
        this.centres = centres;
        this.likeness = likeness;
        this.margins = margins;
        this.factor = factor;
    }

    public boolean isEmpty() {
        return likeness.size() == 0;
    }

    /** What it adds to each training row's margin, before any {@link #times}. */
    public Column margins() {
        return margins;
    }

    /** What it adds to some rows' margins. */
    public double[] at(int[] rows) {
        return margins.size() == 0
                ? new double[rows.length]
                : IntStream.of(rows)
                        .mapToDouble(row -> factor * margins.at(row))
                        .toArray();
    }

    public NamePrior times(double other) {
        return new NamePrior(likeness, centres, margins, factor * other);
    }

    /** Adds its margins to those of all training rows. */
    public void addTo(double[] byRow) {
        for (int entry = 0; entry < margins.size(); entry++) {
            byRow[margins.rows()[entry]] += factor * margins.value(entry);
        }
    }

    /** A linear node with these weights added, as ordinary ones. */
    public Node addedTo(Node node) {
        if (isEmpty()) {
            return node;
        }
        LinearModel own = (LinearModel) node.model();
        int[] before = node.features().columns();
        Map<Integer, Double> added = new TreeMap<>();
        likeness.addTo(added, factor);
        Map<Integer, Double> gains = new TreeMap<>();
        // What the weight would gain on one row whose label is in doubt.
        added.forEach(
                (feature, weight) -> gains.put(feature, (double) (float) (Math.rint(1e3 * weight * weight / 8) / 1e3)));
        IntStream.range(0, before.length)
                .forEach(rank -> gains.merge(
                        node.features().features()[rank], node.features().scores()[rank], Double::sum));
        int[] features = gains.keySet().stream().mapToInt(Integer::intValue).toArray();
        double[][] weights = new double[features.length][];
        double[] missing = new double[features.length];
        double[][] knots = own.knots() == null ? null : new double[features.length][];
        double bias = own.bias();
        for (int place = 0; place < features.length; place++) {
            int old = Arrays.binarySearch(before, features[place]);
            weights[place] = old < 0 ? new double[1] : own.weights()[old].clone();
            missing[place] = old < 0 ? 0 : own.missing()[old];
            if (old >= 0 && knots != null) {
                knots[place] = own.knots()[old];
            }
            if (added.containsKey(features[place])) {
                weights[place][0] = (float) (weights[place][0] + added.get(features[place]));
                double atCentre = added.get(features[place]) * centres.getOrDefault(features[place], 0.0);
                missing[place] += atCentre;
                bias -= atCentre;
            }
        }
        double[] scores = gains.values().stream()
                .mapToDouble(gain -> (float) (double) gain)
                .toArray();
        int[] best = Order.highest(scores, scores.length);
        return new Node(
                new Ranking(
                        IntStream.of(best).map(place -> features[place]).toArray(),
                        IntStream.of(best).mapToDouble(place -> scores[place]).toArray()),
                new LinearModel(bias, weights, missing, knots),
                node.learner(),
                node.cost(),
                node.scaling());
    }
}
