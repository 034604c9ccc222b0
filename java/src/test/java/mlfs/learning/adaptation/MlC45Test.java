package mlfs.learning.adaptation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import mlfs.MixedData;
import mlfs.MixedData.Kind;
import mlfs.common.Job;
import mlfs.data.Column;
import mlfs.data.Dataset;
import mlfs.data.Hierarchy;
import mlfs.selection.BinaryInstances;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import weka.classifiers.trees.J48;
import weka.classifiers.trees.j48.Stats;
import weka.core.Instances;

class MlC45Test {
    private static Dataset only(Dataset data, int label) {
        return data.withLabels(
                Hierarchy.flat(List.of("y")), List.of(data.labels().get(label)));
    }

    @ParameterizedTest
    @EnumSource(Kind.class)
    void withOneLabelItIsJ48WithoutSubtreeRaising(Kind kind) throws Exception {
        for (int seed = 0; seed < 8; seed++) {
            Dataset train = only(MixedData.of(kind, 300, seed), seed % 4);
            if (seed >= 4) {
                train = train.withWeights(new Random(seed).doubles(300, 0.5, 3).toArray());
            }
            Dataset test = only(MixedData.of(kind, 100, 10 + seed), seed % 4);
            J48 stock = new J48();
            stock.setSubtreeRaising(false);
            stock.buildClassifier(BinaryInstances.of(train, true));

            MultiLabelTree tree = MlC45.fit(train, Job.silent());

            assertThat(tree.nodes()).hasSize((int) stock.measureTreeSize());
            double[] ours = tree.confidences(test.features(), test.rowCount(), Job.silent())[0];
            Instances rows = BinaryInstances.of(test, true);
            for (int row = 0; row < rows.size(); row++) {
                assertThat(ours[row]).isCloseTo(stock.distributionForInstance(rows.get(row))[1], within(1e-9));
            }
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"NOMINAL", "SPARSE"})
    void withSeveralLabelsItEqualsAPlainRecursiveTree(Kind kind) {
        for (int seed = 0; seed < 4; seed++) {
            Dataset whole = MixedData.of(kind, 250, seed);
            Dataset train = seed < 2 ? whole : MixedData.withUnknownLabels(whole, seed);
            Dataset test = MixedData.of(kind, 100, 10 + seed);
            Plain expected = grow(train, IntStream.range(0, 250).boxed().toList(), new double[4]);

            MultiLabelTree tree = MlC45.fit(train, Job.silent());

            assertThat(tree.nodes()).hasSizeGreaterThan(10);
            double[][] ours = tree.confidences(test.features(), test.rowCount(), Job.silent());
            for (int row = 0; row < test.rowCount(); row++) {
                int own = row;
                double[] probabilities = expected.answer()
                        .apply(feature -> test.features().get(feature).at(own));
                for (int label = 0; label < probabilities.length; label++) {
                    assertThat(ours[label][row]).isCloseTo(probabilities[label], within(1e-9));
                }
            }
        }
    }

    private record Plain(Function<Function<Integer, Double>, double[]> answer, double errors, double estimate) {}

    /** The textbook algorithm for nominal features, which shares no code with the one under test. */
    private static Plain grow(Dataset data, List<Integer> rows, double[] inherited) {
        double[] probabilities = inherited.clone();
        double errors = 0;
        double cells = 0;
        for (int label = 0; label < probabilities.length; label++) {
            double ones = where(data.labels().get(label), 1, rows).size();
            double zeros = where(data.labels().get(label), 0, rows).size();
            probabilities[label] = ones + zeros == 0 ? inherited[label] : ones / (ones + zeros);
            errors += Math.min(ones, zeros);
            cells += ones + zeros;
        }
        double estimate = cells == 0 ? 0 : errors + Stats.addErrs(cells, errors, 0.25f);
        int feature = choose(data, rows);
        if (feature < 0) {
            return new Plain(row -> probabilities, errors, estimate);
        }
        List<Plain> children = parts(data, feature, rows).stream()
                .map(part -> grow(data, part, probabilities))
                .toList();
        double errorsBelow = children.stream().mapToDouble(Plain::errors).sum();
        double estimateBelow = children.stream().mapToDouble(Plain::estimate).sum();
        if (errorsBelow >= errors || estimate <= estimateBelow + 0.1) {
            return new Plain(row -> probabilities, errorsBelow, estimate);
        }
        return new Plain(
                row -> children.get(row.apply(feature).intValue()).answer().apply(row), errorsBelow, estimateBelow);
    }

    private static int choose(Dataset data, List<Integer> rows) {
        List<double[]> tests = new ArrayList<>();
        for (int feature = 0; feature < data.featureCount(); feature++) {
            List<List<Integer>> parts = parts(data, feature, rows);
            if (parts.stream().filter(part -> part.size() >= 2).count() >= 2) {
                double gain = bits(data, rows)
                        - parts.stream().mapToDouble(part -> bits(data, part)).sum();
                double spread = parts.stream()
                        .mapToDouble(part -> bits(part.size(), rows.size()))
                        .sum();
                tests.add(new double[] {feature, gain / rows.size(), gain / spread});
            }
        }
        double average = tests.stream().mapToDouble(test -> test[1]).average().orElse(0);
        double[] best = {-1, 0, 0};
        for (double[] test : tests) {
            best = test[1] >= average - 1e-3 && test[2] > best[2] + 1e-6 ? test : best;
        }
        return (int) best[0];
    }

    private static double bits(Dataset data, List<Integer> rows) {
        double sum = 0;
        for (Column label : data.labels()) {
            double ones = where(label, 1, rows).size();
            double zeros = where(label, 0, rows).size();
            sum += bits(ones, ones + zeros) + bits(zeros, ones + zeros);
        }
        return sum;
    }

    private static double bits(double count, double total) {
        return count == 0 ? 0 : -count * Math.log(count / total) / Math.log(2);
    }

    private static List<List<Integer>> parts(Dataset data, int feature, List<Integer> rows) {
        return IntStream.range(0, data.feature(feature).values().size())
                .mapToObj(value -> where(data.features().get(feature), value, rows))
                .toList();
    }

    private static List<Integer> where(Column column, double value, List<Integer> rows) {
        return rows.stream().filter(row -> column.at(row) == value).toList();
    }
}
