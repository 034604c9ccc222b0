package mlfs.learning.tuning.boosting;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * Finds pairs of columns that tell a label only together. A tree picks one fork at a time, and would meet such a pair
 * only by luck. Here each column is halved, and every pair's four corners are counted, 64 rows at a time.
 */
final class Pairs {
    private static final int MOST = 4;

    /** The two halvings, and the chi-squared of what they tell together beyond what they tell apart. */
    record Pair(Fork first, Fork second, double chiSquared) {}

    private Pairs() {}

    /** The few pairs that are beyond chance. A row's weight carries its class as its sign. */
    static List<Pair> find(BinnedTable table, int[] columns, int[] rows, double[] signedWeights) {
        long[] positive = new long[rows.length / Long.SIZE + 1];
        long[][] inside = new long[columns.length][positive.length];
        Fork[] halves = new Fork[columns.length];
        for (int at = 0; at < columns.length; at++) {
            halves[at] = halving(table, columns[at], rows);
            for (int i = 0; i < rows.length; i++) {
                inside[at][i / Long.SIZE] |= halves[at].isInside(table, rows[i]) ? 1L << i : 0;
            }
        }
        for (int i = 0; i < rows.length; i++) {
            positive[i / Long.SIZE] |= signedWeights[i] > 0 ? 1L << i : 0;
        }
        int all = both(positive, positive, positive);
        int[] sizes = new int[columns.length];
        int[] hits = new int[columns.length];
        for (int at = 0; at < columns.length; at++) {
            sizes[at] = both(inside[at], inside[at], inside[at]);
            hits[at] = both(inside[at], inside[at], positive);
        }
        double rate = (double) all / rows.length;
        // The greatest of so many chi-squared values is seldom beyond this by chance.
        double chance = 2 * Math.log((double) columns.length * columns.length) + 4;
        List<Pair> found = new ArrayList<>();
        for (int a = 0; a < columns.length; a++) {
            for (int b = 0; b < a; b++) {
                int size = both(inside[a], inside[b], inside[b]);
                int hit = both(inside[a], inside[b], positive);
                double[] corners = {size, sizes[a] - size, sizes[b] - size, rows.length - sizes[a] - sizes[b] + size};
                double contrast = hit / corners[0]
                        - (hits[a] - hit) / corners[1]
                        - (hits[b] - hit) / corners[2]
                        + (all - hits[a] - hits[b] + hit) / corners[3];
                double variance =
                        rate * (1 - rate) * (1 / corners[0] + 1 / corners[1] + 1 / corners[2] + 1 / corners[3]);
                if (contrast * contrast / variance > chance) {
                    found.add(new Pair(halves[a], halves[b], contrast * contrast / variance));
                }
            }
        }
        return found.stream()
                .sorted(Comparator.comparingDouble(Pair::chiSquared).reversed())
                .limit(MOST)
                .toList();
    }

    private static int both(long[] first, long[] second, long[] among) {
        int count = 0;
        for (int word = 0; word < first.length; word++) {
            count += Long.bitCount(first[word] & second[word] & among[word]);
        }
        return count;
    }

    /** The fork whose sides are the most alike in size. */
    private static Fork halving(BinnedTable table, int column, int[] rows) {
        int[] counts = new int[BinnedTable.MISSING + 1];
        for (int row : rows) {
            counts[table.code(column, row)]++;
        }
        int best = 0;
        int leastGap = Integer.MAX_VALUE;
        for (int bin = 0, inside = 0; bin < table.binCounts[column]; bin++) {
            inside = counts[bin] + (table.isCategory(column) ? 0 : inside);
            if (Math.abs(2 * inside - rows.length) < leastGap) {
                leastGap = Math.abs(2 * inside - rows.length);
                best = bin;
            }
        }
        return new Fork(column, best, false, 0);
    }
}
