package mlfs.learning.tuning.boosting;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import mlfs.learning.linear.Trees;
import mlfs.selection.embedded.Loss;

/** Grows one label's trees, one after another, each by a Newton step on the log-loss (Friedman; Chen and Guestrin). */
final class Booster {
    private static final int LEAVES = 8;
    private static final double LEARNING_RATE = 0.15;
    private static final double RIDGE = 1;
    private static final int LEAST_ROWS = 8;

    /** A rare label's first Newton steps would go far beyond where they hold. */
    private static final double LONGEST_STEP = 4;

    /** A tree of a wider table sees this many columns, or a third of them, which makes the trees differ. */
    private static final int COLUMNS_SEEN = 30;

    /** A node has the rows of {@code order} from {@code from} up to {@code to}. */
    private final class Node {
        private final int from;
        private final int to;
        private double slope;
        private double curvature;
        private final double value;
        private Fork fork = Fork.NONE;
        private Node inside;
        private Node outside;

        Node(int from, int to) {
            this.from = from;
            this.to = to;
            for (int at = from; at < to; at++) {
                slope += slopes[order[at]];
                curvature += curvatures[order[at]];
            }
            value = LEARNING_RATE * Math.max(-LONGEST_STEP, Math.min(LONGEST_STEP, -slope / (curvature + RIDGE)));
        }
    }

    private final BinnedTable table;
    private final int[] columns;
    private final int[] rows;
    private final double[] signedWeights;
    private final List<Pairs.Pair> pairs;
    private final Random random = new Random(0);
    private final List<Node> roots = new ArrayList<>();
    private final double start;

    // By place among the rows.
    private final double[] margins;
    private final double[] slopes;
    private final double[] curvatures;
    private final int[] order;

    /** By bin: the sums of the slopes and the curvatures, and the number of rows. */
    private final double[] histogram = new double[3 * (BinnedTable.MISSING + 1)];

    /** A row's weight carries its class as its sign. The margins {@code start} as a constant. */
    Booster(BinnedTable table, int[] columns, int[] rows, double[] signedWeights, double start) {
        this.table = table;
        this.columns = columns.clone();
        this.rows = rows;
        this.signedWeights = signedWeights;
        this.start = start;
        pairs = Pairs.find(table, columns, rows, signedWeights);
        margins = new double[rows.length];
        slopes = new double[rows.length];
        curvatures = new double[rows.length];
        order = IntStream.range(0, rows.length).toArray();
        Arrays.fill(margins, start);
    }

    /** Adds a tree, always forking the leaf that gains most. */
    void grow() {
        Loss.LOGISTIC.differentiate(margins, signedWeights, slopes, curvatures);
        int[] seen = someColumns();
        Node root = new Node(0, rows.length);
        root.fork = bestFork(root, seen);
        for (Pairs.Pair pair : pairs) {
            double gain = gainOf(pair, root);
            if (gain > 2 * root.fork.gain()) {
                root.fork = new Fork(pair.first().column(), pair.first().bin(), false, gain / 2);
            }
        }
        List<Node> leaves = new ArrayList<>(List.of(root));
        while (leaves.size() < LEAVES) {
            Node best = leaves.stream()
                    .max(Comparator.comparingDouble(leaf -> leaf.fork.gain()))
                    .orElseThrow();
            if (best.fork == Fork.NONE) {
                break;
            }
            split(best);
            leaves.remove(best);
            for (Node child : List.of(best.inside, best.outside)) {
                leaves.add(child);
            }
            if (leaves.size() < LEAVES) {
                best.inside.fork = bestFork(best.inside, seen);
                best.outside.fork = bestFork(best.outside, seen);
            }
        }
        for (Node leaf : leaves) {
            for (int at = leaf.from; at < leaf.to; at++) {
                margins[order[at]] += leaf.value;
            }
        }
        roots.add(root);
    }

    private int[] someColumns() {
        int count = Math.min(columns.length, Math.max(COLUMNS_SEEN, columns.length / 3));
        for (int at = 0; at < count && count < columns.length; at++) {
            int other = at + random.nextInt(columns.length - at);
            int column = columns[other];
            columns[other] = columns[at];
            columns[at] = column;
        }
        IntStream paired = pairs.stream()
                .flatMapToInt(pair ->
                        IntStream.of(pair.first().column(), pair.second().column()));
        return IntStream.concat(Arrays.stream(columns, 0, count), paired)
                .distinct()
                .toArray();
    }

    private static double score(double slope, double curvature) {
        return slope * slope / (curvature + RIDGE);
    }

    private double gainOf(Pairs.Pair pair, Node root) {
        double[] sums = new double[8];
        for (int i = 0; i < rows.length; i++) {
            int corner = (pair.first().isInside(table, rows[i]) ? 4 : 0)
                    + (pair.second().isInside(table, rows[i]) ? 2 : 0);
            sums[corner] += slopes[i];
            sums[corner + 1] += curvatures[i];
        }
        return IntStream.of(0, 2, 4, 6)
                        .mapToDouble(at -> score(sums[at], sums[at + 1]))
                        .sum()
                - score(root.slope, root.curvature);
    }

    private Fork bestFork(Node node, int[] seen) {
        int size = node.to - node.from;
        if (size < 2 * LEAST_ROWS) {
            return Fork.NONE;
        }
        // Gathered once, so that every column reads them in order.
        int[] own = new int[size];
        float[] derivatives = new float[2 * size];
        for (int at = 0; at < size; at++) {
            int place = order[node.from + at];
            own[at] = rows[place];
            derivatives[2 * at] = (float) slopes[place];
            derivatives[2 * at + 1] = (float) curvatures[place];
        }
        Fork best = Fork.NONE;
        for (int column : seen) {
            byte[] codes = table.codes[column];
            for (int at = 0; at < size; at++) {
                int bin = 3 * (codes[own[at]] & 0xFF);
                histogram[bin] += derivatives[2 * at];
                histogram[bin + 1] += derivatives[2 * at + 1];
                histogram[bin + 2]++;
            }
            best = bestFork(node, column, best);
            Arrays.fill(histogram, 0, 3 * table.binCounts[column], 0);
            Arrays.fill(histogram, 3 * BinnedTable.MISSING, histogram.length, 0);
        }
        return best;
    }

    /** The better of {@code known} and the best fork of the column that is in the histogram. */
    private Fork bestFork(Node node, int column, Fork known) {
        Fork best = known;
        int size = node.to - node.from;
        double whole = score(node.slope, node.curvature);
        int missing = 3 * BinnedTable.MISSING;
        double carried = table.isCategory(column) ? 0 : 1;
        double slope = 0;
        double curvature = 0;
        double count = 0;
        for (int bin = 0; bin < table.binCounts[column]; bin++) {
            if (histogram[3 * bin + 2] == 0) {
                continue;
            }
            slope = carried * slope + histogram[3 * bin];
            curvature = carried * curvature + histogram[3 * bin + 1];
            count = carried * count + histogram[3 * bin + 2];
            for (int with = 0; with <= (histogram[missing + 2] > 0 ? 1 : 0); with++) {
                double inside = count + with * histogram[missing + 2];
                double ownSlope = slope + with * histogram[missing];
                double ownCurvature = curvature + with * histogram[missing + 1];
                double gain = score(ownSlope, ownCurvature)
                        + score(node.slope - ownSlope, node.curvature - ownCurvature)
                        - whole;
                if (gain > best.gain() && inside >= LEAST_ROWS && size - inside >= LEAST_ROWS) {
                    // A cell that was never missing here goes with the most rows.
                    best = new Fork(column, bin, histogram[missing + 2] > 0 ? with == 1 : 2 * inside > size, gain);
                }
            }
        }
        return best;
    }

    private void split(Node node) {
        int middle = node.from;
        for (int at = node.from; at < node.to; at++) {
            int place = order[at];
            if (node.fork.isInside(table, rows[place])) {
                order[at] = order[middle];
                order[middle++] = place;
            }
        }
        node.inside = new Node(node.from, middle);
        node.outside = new Node(middle, node.to);
    }

    /** Adds the newest tree to the margins of some rows. */
    void addNewest(int[] someRows, double[] theirMargins) {
        Node root = roots.get(roots.size() - 1);
        for (int i = 0; i < someRows.length; i++) {
            Node node = root;
            while (node.inside != null) {
                node = node.fork.isInside(table, someRows[i]) ? node.inside : node.outside;
            }
            theirMargins[i] += node.value;
        }
    }

    /**
     * All trees so far.
     *
     * @param trees with a feature in the place of each place
     * @param gains by column of the table, the log-likelihood that its forks gained
     */
    record Grown(Trees trees, double bias, double[] gains) {}

    Grown grown() {
        List<Node> nodes = new ArrayList<>(roots);
        for (int at = 0; at < nodes.size(); at++) {
            if (nodes.get(at).inside != null) {
                nodes.addAll(List.of(nodes.get(at).inside, nodes.get(at).outside));
            }
        }
        int size = nodes.size();
        Trees trees = new Trees(
                IntStream.range(0, roots.size()).toArray(),
                new int[size],
                new double[size],
                new double[size],
                new int[size],
                new int[size],
                new double[size]);
        Arrays.fill(trees.places(), Trees.LEAF);
        double[] gains = new double[table.features.length];
        for (int at = 0, next = roots.size(); at < size; at++) {
            Node node = nodes.get(at);
            if (node.inside == null) {
                continue;
            }
            int column = node.fork.column();
            int bin = node.fork.bin();
            boolean category = table.isCategory(column);
            trees.places()[at] = table.features[column];
            trees.above()[at] = category ? bin - 1 : -Double.MAX_VALUE;
            trees.upTo()[at] =
                    category ? bin : bin < table.edges[column].length ? table.edges[column][bin] : Double.MAX_VALUE;
            trees.inside()[at] = next;
            trees.missing()[at] = node.fork.missingInside() ? next : next + 1;
            trees.gains()[next++] = node.inside.value - node.value;
            trees.gains()[next++] = node.outside.value - node.value;
            gains[column] += LEARNING_RATE * node.fork.gain();
        }
        return new Grown(
                trees, start + roots.stream().mapToDouble(root -> root.value).sum(), gains);
    }
}
