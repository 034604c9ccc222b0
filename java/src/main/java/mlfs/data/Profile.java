package mlfs.data;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import mlfs.common.Job;

/**
 * What a model's training rows looked like, in a few hundred shares of rows. {@link Drift} holds new rows against it.
 *
 * @param rows how many rows the shares were taken from
 */
public record Profile(int rows, List<Part> parts) {
    private static final int MOST_ROWS = 2000;
    private static final int MOST_FEATURES_OF_A_PART = 100;
    private static final int MOST_BINNED = 50;
    private static final int MOST_CATEGORIES = 30;
    private static final int BINS = 4;

    /** A rarer feature was selected partly for being commoner in these rows than it is in others. */
    private static final int FEWEST_ROWS = 5;

    /**
     * Shares that are judged together. Without edges, each feature has one: of the rows that have it. With edges there
     * is one feature, with a share for each bin and a last one for missing cells.
     *
     * @param column the input column; null for all those that are mostly zero
     */
    public record Part(String column, List<String> features, double[] edges, double[] shares) {
        public Part {
            features = List.copyOf(features);
            if (edges == null
                    ? shares.length != features.size()
                    : shares.length != edges.length + 2 || features.size() != 1) {
                throw new IllegalArgumentException("The shares of a profile do not fit its features.");
            }
        }

        /** How many rows count toward each share. {@code cells} has a column for each of the features. */
        double[] counts(List<Column> cells, int rowCount) {
            if (edges == null) {
                return cells.stream()
                        .mapToDouble(column -> column.presentRows().length)
                        .toArray();
            }
            double[] counts = new double[shares.length];
            for (double cell : cells.get(0).dense(rowCount)) {
                int found = Arrays.binarySearch(edges, cell);
                counts[Double.isNaN(cell) ? counts.length - 1 : found < 0 ? -found - 1 : found]++;
            }
            return counts;
        }
    }

    public Profile {
        parts = List.copyOf(parts);
    }

    /** The profile of the features {@code used} of a model's schema. */
    public static Profile of(Schema schema, BitSet used, Dataset training, Job job) {
        int count = Math.min(MOST_ROWS, training.rowCount());
        Dataset sample = count == training.rowCount() ? training : training.rows(spread(count, training.rowCount()));
        Dataset rows = Alignment.to(schema, used, sample, job);
        Map<String, List<Integer>> sparse = new LinkedHashMap<>();
        List<Integer> dense = new ArrayList<>();
        used.stream().forEach(index -> {
            Feature feature = rows.feature(index);
            int present = rows.features().get(index).presentRows().length;
            boolean listed = feature.isWord() || feature.kind() == Kind.LIST;
            if (listed || feature.kind() != Kind.CATEGORY && present < count / 2) {
                if (present >= FEWEST_ROWS) {
                    sparse.computeIfAbsent(listed ? feature.input().name() : null, name -> new ArrayList<>())
                            .add(index);
                }
            } else if (feature.kind() != Kind.DATE && feature.values().size() <= MOST_CATEGORIES) {
                // New dates are later as a matter of course.
                dense.add(index);
            }
        });
        List<Part> parts = new ArrayList<>();
        sparse.forEach((column, own) -> parts.add(part(column, commonest(own, rows), null, rows)));
        for (int place : spread(Math.min(MOST_BINNED, dense.size()), dense.size())) {
            int index = dense.get(place);
            parts.add(part(rows.feature(index).input().name(), List.of(index), edges(rows, index), rows));
        }
        return new Profile(count, parts);
    }

    private static int[] spread(int count, int among) {
        return IntStream.range(0, count)
                .map(place -> (int) ((long) place * among / count))
                .toArray();
    }

    private static List<Integer> commonest(List<Integer> features, Dataset rows) {
        return features.stream()
                .sorted(Comparator.comparingInt(
                        index -> -rows.features().get(index).size()))
                .limit(MOST_FEATURES_OF_A_PART)
                .toList();
    }

    /** An edge lies midway between two cells, so that rounding moves no tied cells across it. */
    private static double[] edges(Dataset rows, int index) {
        int values = rows.feature(index).values().size();
        if (values > 0) {
            return IntStream.range(1, values).mapToDouble(value -> value - 0.5).toArray();
        }
        double[] cells = DoubleStream.of(rows.features().get(index).dense(rows.rowCount()))
                .filter(Double::isFinite)
                .sorted()
                .toArray();
        return IntStream.range(1, cells.length == 0 ? 1 : BINS)
                .mapToDouble(bin -> cells[bin * (cells.length - 1) / BINS])
                .flatMap(low -> DoubleStream.of(cells)
                        .filter(cell -> cell > low)
                        .limit(1)
                        .map(high -> low / 2 + high / 2))
                .distinct()
                .toArray();
    }

    private static Part part(String column, List<Integer> features, double[] edges, Dataset rows) {
        List<String> names =
                features.stream().map(index -> rows.feature(index).name()).toList();
        Part empty = new Part(column, names, edges, new double[edges == null ? names.size() : edges.length + 2]);
        double[] counts =
                empty.counts(features.stream().map(rows.features()::get).toList(), rows.rowCount());
        return new Part(
                column,
                names,
                edges,
                DoubleStream.of(counts)
                        .map(count -> Math.round(1e4 * count / rows.rowCount()) / 1e4)
                        .toArray());
    }
}
