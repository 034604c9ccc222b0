package mlfs.learning.linear;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import mlfs.data.Column;

/**
 * Small trees that add to a linear model's margin what its features tell only together. Their forks lie end to end.
 * A fork sends a cell to its {@code inside} child if {@code above < cell <= upTo}, and else to the node after that one.
 * Every step down adds the child's gain, and counts for the fork's feature (Saabas).
 *
 * @param roots each tree's first node
 * @param places by node, the place of the feature that it asks about; {@link #LEAF} for none
 * @param missing by node, the child that a missing cell goes to
 * @param gains by node, what reaching it adds to the margin
 */
public record Trees(
        int[] roots, int[] places, double[] above, double[] upTo, int[] inside, int[] missing, double[] gains) {
    public static final int LEAF = -1;

    private static final int TELLING_CELLS = 8;

    private int child(int node, double cell) {
        if (Double.isNaN(cell)) {
            return missing[node];
        }
        return cell > above[node] && cell <= upTo[node] ? inside[node] : inside[node] + 1;
    }

    /** What each of {@code count} features adds for one row, whose cells are given by place. */
    public double[] contributions(IntToDoubleFunction cells, int count) {
        double[] added = new double[count];
        for (int root : roots) {
            for (int node = root; places[node] != LEAF; ) {
                int place = places[node];
                node = child(node, cells.applyAsDouble(place));
                added[place] += gains[node];
            }
        }
        return added;
    }

    void addTo(double[] margins, List<Column> features) {
        double[][] cells = new double[features.size()][];
        IntStream.of(places)
                .filter(place -> place != LEAF)
                .distinct()
                .forEach(place -> cells[place] = features.get(place).dense(margins.length));
        for (int root : roots) {
            for (int row = 0; row < margins.length; row++) {
                for (int node = root; places[node] != LEAF; ) {
                    node = child(node, cells[places[node]][row]);
                    margins[row] += gains[node];
                }
            }
        }
    }

    /** By place, the feature that gains most next to it on a path; itself if there is none, and -1 if unused. */
    public int[] partners(int count) {
        double[][] together = new double[count][];
        for (int node = 0; node < places.length; node++) {
            if (places[node] == LEAF) {
                continue;
            }
            together[places[node]] = together[places[node]] == null ? new double[count] : together[places[node]];
            for (int child : new int[] {inside[node], inside[node] + 1}) {
                if (places[child] != LEAF && places[child] != places[node]) {
                    double step = Math.abs(gains[inside[child]] - gains[inside[child] + 1]);
                    together[places[child]] =
                            together[places[child]] == null ? new double[count] : together[places[child]];
                    together[places[node]][places[child]] += step;
                    together[places[child]][places[node]] += step;
                }
            }
        }
        int[] partners = new int[count];
        Arrays.setAll(
                partners,
                place -> together[place] == null
                        ? -1
                        : IntStream.range(0, count)
                                .reduce(
                                        place,
                                        (best, other) ->
                                                together[place][other] > together[place][best] ? other : best));
        return partners;
    }

    /** What a feature's cell adds when the other features are averaged out: Friedman's partial dependence. */
    public double averageGain(int place, double cell) {
        return IntStream.of(roots)
                .mapToDouble(root -> averageGain(root, place, cell))
                .sum();
    }

    private double averageGain(int node, int place, double cell) {
        if (places[node] == LEAF) {
            return 0;
        }
        int first = inside[node];
        // The children's gains average to about nothing, which tells how the rows divide between them.
        double share = places[node] == place
                ? first + 1 - child(node, cell)
                : Math.abs(gains[first + 1])
                        / (Math.abs(gains[first]) + Math.abs(gains[first + 1]) + Double.MIN_NORMAL);
        return share * (gains[first] + averageGain(first, place, cell))
                + (1 - share) * (gains[first + 1] + averageGain(first + 1, place, cell));
    }

    /** Some rising cells of a number, from below its first fork to above its last, that show its shape. */
    public double[] telling(int place) {
        double[] cuts = IntStream.range(0, places.length)
                .filter(node -> places[node] == place && upTo[node] < Double.MAX_VALUE)
                .mapToDouble(node -> upTo[node])
                .sorted()
                .toArray();
        if (cuts.length == 0) {
            return new double[] {0, 1};
        }
        double last = cuts[cuts.length - 1];
        double beyond = last + Math.max(Math.max(last - cuts[0], Math.abs(last)) / TELLING_CELLS, Double.MIN_NORMAL);
        return IntStream.rangeClosed(0, TELLING_CELLS)
                .mapToDouble(at -> at == TELLING_CELLS ? beyond : cuts[at * (cuts.length - 1) / (TELLING_CELLS - 1)])
                .distinct()
                .toArray();
    }

    /** These trees at a share of their strength, on features that have moved to other places. */
    public Trees scaled(double share, IntUnaryOperator moved) {
        return new Trees(
                roots,
                IntStream.of(places)
                        .map(place -> place == LEAF ? LEAF : moved.applyAsInt(place))
                        .toArray(),
                above,
                upTo,
                inside,
                missing,
                Arrays.stream(gains).map(gain -> (float) (share * gain)).toArray());
    }
}
