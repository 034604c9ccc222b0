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

    /** By place, the other feature that most often stands next to it on a path; itself if none does, and -1 if unused. */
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
