package mlfs.learning.weka;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import mlfs.data.Column;
import mlfs.data.Dataset;
import mlfs.data.RowSets;

/**
 * A few weighted rows from which Naive Bayes learns exactly what it would from all rows of 0/1 features. It only counts
 * each feature within each class. So each class becomes a staircase with one row for each distinct count, in which a
 * feature is present up to the step that its count reaches.
 */
final class SameCounts {
    private SameCounts() {}

    static Dataset of(Dataset problem) {
        int[] positives = problem.labels().get(0).rows();
        int[] inPositives = problem.features().stream()
                .mapToInt(column -> RowSets.intersection(positives, column.rows()).length)
                .toArray();
        int[] inNegatives = new int[inPositives.length];
        Arrays.setAll(inNegatives, feature -> problem.features().get(feature).size() - inPositives[feature]);

        List<Column.Builder> features =
                Stream.generate(Column.Builder::new).limit(inPositives.length).toList();
        List<Double> weights = new ArrayList<>();
        addStaircase(inNegatives, problem.rowCount() - positives.length, features, weights);
        int firstPositive = weights.size();
        addStaircase(inPositives, positives.length, features, weights);
        return new Dataset(
                problem.name(),
                problem.schema(),
                weights.size(),
                features.stream().map(Column.Builder::build).toList(),
                List.of(Column.ones(
                        IntStream.range(firstPositive, weights.size()).toArray())),
                weights.stream().mapToDouble(Double::doubleValue).toArray(),
                Map.of());
    }

    private static void addStaircase(int[] counts, int rows, List<Column.Builder> features, List<Double> weights) {
        int below = 0;
        for (int step : IntStream.concat(IntStream.of(counts), IntStream.of(rows))
                .sorted()
                .toArray()) {
            if (step > below) {
                for (int feature = 0; feature < counts.length; feature++) {
                    features.get(feature).add(weights.size(), counts[feature] >= step ? 1 : 0);
                }
                weights.add((double) step - below);
                below = step;
            }
        }
    }
}
