package mlfs.learning.tuning.boosting;

import java.util.Arrays;
import java.util.stream.IntStream;
import mlfs.common.Job;
import mlfs.data.Dataset;

/** Features as a byte for each cell: its quantile bin, or its category. The labels play no part. */
final class BinnedTable {
    static final int MISSING = 255;

    private static final int ROWS_PER_BIN = 8;
    private static final int LEAST_BINS = 16;
    private static final int MOST_SORTED = 20_000;

    /** By column, its feature. */
    final int[] features;

    /** By column, then by row. */
    final byte[][] codes;

    /** By column, the greatest cell of each bin but the last; null for a category. */
    final double[][] edges;

    final int[] binCounts;

    BinnedTable(Dataset data, int[] features, Job job) {
        this.features = features;
        codes = new byte[features.length][data.rowCount()];
        edges = new double[features.length][];
        binCounts = new int[features.length];
        job.forEach(features.length, column -> {
            double[] cells = data.features().get(features[column]).dense(data.rowCount());
            int values = data.feature(features[column]).values().size();
            edges[column] = values > 2 ? null : edgesOf(cells);
            binCounts[column] = values > 2 ? values : edges[column].length + 1;
            for (int row = 0; row < cells.length; row++) {
                int found = values > 2 ? (int) cells[row] : Arrays.binarySearch(edges[column], cells[row]);
                codes[column][row] = (byte) (Double.isNaN(cells[row]) ? MISSING : found >= 0 ? found : -found - 1);
            }
        });
    }

    /** Each lies half-way between two cells. Few distinct cells each get a bin, however rare. */
    private static double[] edgesOf(double[] cells) {
        int count = Math.min(cells.length, MOST_SORTED);
        double[] sorted = IntStream.range(0, count)
                .mapToDouble(i -> cells[(int) ((long) i * cells.length / count)])
                .filter(cell -> !Double.isNaN(cell))
                .sorted()
                .toArray();
        int[] steps = IntStream.range(1, sorted.length)
                .filter(at -> sorted[at] > sorted[at - 1])
                .toArray();
        int bins = Math.max(LEAST_BINS, Math.min(MISSING - 1, sorted.length / ROWS_PER_BIN));
        return IntStream.range(0, steps.length)
                .filter(i -> steps.length < bins
                        || (long) steps[i] * bins / sorted.length > (i == 0 ? 0L : steps[i - 1]) * bins / sorted.length)
                .mapToDouble(i -> sorted[steps[i] - 1] / 2 + sorted[steps[i]] / 2)
                .toArray();
    }

    int code(int column, int row) {
        return codes[column][row] & 0xFF;
    }

    boolean isCategory(int column) {
        return edges[column] == null;
    }
}
