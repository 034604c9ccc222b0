package mlfs.learning.weka;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import mlfs.RandomInstances;
import mlfs.data.Column;
import mlfs.data.Dataset;
import mlfs.data.Feature;
import mlfs.data.Hierarchy;
import mlfs.data.Schema;
import mlfs.learning.Learner;
import mlfs.selection.BinaryInstances;
import mlfs.selection.Problem;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import weka.classifiers.Classifier;
import weka.classifiers.bayes.NaiveBayes;
import weka.classifiers.lazy.IBk;
import weka.classifiers.meta.AdaBoostM1;
import weka.classifiers.trees.J48;
import weka.classifiers.trees.RandomTree;
import weka.core.Instance;
import weka.core.Instances;
import weka.filters.Filter;
import weka.filters.unsupervised.instance.NonSparseToSparse;

/** Where the shortcuts apply, the model and every bit of its probabilities are plain Weka's. */
class WekaShortcutsTest {
    /** Words from common to rare, some of them copies, and a noisy label, so that trees are deep and splits tie. */
    private static Dataset words(int rows, int features, long seed) {
        Random random = new Random(seed);
        double[] label = new double[rows];
        Column[] columns = new Column[features];
        for (int feature = 0; feature < features; feature++) {
            double rate = Math.pow(random.nextDouble(), 3);
            double effect = feature < 12 ? random.nextGaussian() : 0;
            columns[feature] = feature > 0 && random.nextInt(8) == 0
                    ? columns[random.nextInt(feature)]
                    : Column.ones(IntStream.range(0, rows)
                            .filter(row -> random.nextDouble() < rate)
                            .toArray());
            IntStream.of(columns[feature].rows()).forEach(row -> label[row] += effect);
        }
        int[] positives = IntStream.range(1, rows)
                .filter(row -> row == 1 || label[row] + 0.4 * random.nextGaussian() > 0)
                .toArray();
        List<Feature> names = IntStream.range(0, features)
                .mapToObj(feature -> Feature.zeroOne("w" + feature))
                .toList();
        Schema schema = new Schema(names, Hierarchy.flat(List.of("y")));
        return new Dataset("words", schema, rows, List.of(columns), List.of(Column.ones(positives)), null, Map.of());
    }

    private static void assertSame(String learner, Classifier plain, Dataset problem) throws Exception {
        Instances rows = BinaryInstances.of(problem, true);
        plain.buildClassifier(rows);
        double[] theirs = new double[rows.size()];
        for (int row = 0; row < theirs.length; row++) {
            Instance instance = rows.get(row);
            theirs[row] = plain.distributionForInstance(instance)[1];
        }
        WekaModel ours = (WekaModel) Learner.parse(learner).fit(problem);
        assertThat(ours.classifier()).hasToString(plain.toString());
        assertThat(ours.probabilities(problem.features(), problem.rowCount())).containsExactly(theirs);
    }

    @Test
    void treesAreTheSame() throws Exception {
        int nodes = 0;
        for (int seed = 0; seed < 300; seed++) {
            J48 plain = new J48();
            assertSame("j48", plain, words(2 + seed * 7 % 400, 1 + seed % 60, seed));
            nodes += (int) plain.measureTreeSize();
        }
        assertThat(nodes).isGreaterThan(3000);
    }

    /** The words as numbers: counts, weights of either sign, and some that are too close for a cut. */
    private static Dataset numbers(Dataset words, long seed) {
        Random random = new Random(seed);
        List<Column> columns = words.features().stream()
                .map(column -> {
                    int kind = random.nextInt(5);
                    double[] values = random.doubles(column.size())
                            .map(draw -> new double[] {
                                        1, Math.ceil(1 / (draw + 0.1)), draw - 0.3, -1 - draw, 2e-5 * (draw + 0.1)
                                    }
                                    [kind])
                            .toArray();
                    return new Column(column.rows(), values);
                })
                .toList();
        return words.withFeatures(
                words.schema().features().stream().map(Feature::asNumeric).toList(), columns);
    }

    @Test
    void treesAndNeighboursAreTheSameOnSparseNumbers() throws Exception {
        int nodes = 0;
        for (int seed = 0; seed < 200; seed++) {
            Dataset problem = numbers(words(2 + seed * 13 % 700, 1 + seed % 20, seed), seed);
            J48 plain = new J48();
            assertSame("j48", plain, problem);
            nodes += (int) plain.measureTreeSize();
            if (seed % 5 == 0) {
                assertSameOnNewRows("ibk", new IBk(), problem, numbers(words(40, 1 + seed % 20, -seed), seed), 0);
            }
        }
        assertThat(nodes).isGreaterThan(1000);
    }

    @Test
    void naiveBayesIsTheSameEvenWhereItsProductsWouldUnderflow() throws Exception {
        for (int features : new int[] {1, 30, 4000}) {
            assertSame("naive-bayes", new NaiveBayes(), words(80, features, features));
        }
    }

    @Test
    void naiveBayesAnswersWhereWekasProductsOverflow() throws Exception {
        Dataset words = words(80, 1500, 1);
        Random random = new Random(1);
        List<Column> small = words.features().stream()
                .map(column -> new Column(
                        column.rows(), random.doubles(column.size(), 1e-3, 1e-2).toArray()))
                .toList();
        Dataset problem = words.withFeatures(
                words.schema().features().stream().map(Feature::asNumeric).toList(), small);
        WekaModel ours = (WekaModel) Learner.parse("naive-bayes").fit(problem);
        NaiveBayes bayes = (NaiveBayes) ours.classifier();
        assertThat(bayes.distributionForInstance(
                        BinaryInstances.of(problem, true).get(0)))
                .contains(Double.NaN);

        double[] found = ours.probabilities(small, 80);

        for (int row = 0; row < found.length; row++) {
            double odds = Math.log(bayes.getClassEstimator().getProbability(1)
                    / bayes.getClassEstimator().getProbability(0));
            for (int feature = 0; feature < small.size(); feature++) {
                for (int own = 0; own < 2; own++) {
                    double density = bayes.getConditionalEstimators()[feature][own].getProbability(
                            small.get(feature).at(row));
                    odds += (2 * own - 1) * Math.log(Math.max(1e-75, density));
                }
            }
            assertThat(found[row]).isCloseTo(1 / (1 + Math.exp(-odds)), within(1e-9));
        }
    }

    /** One label of generated rows, with its features. */
    private static Dataset problem(RandomInstances.Kind kind, int rows, long seed) {
        Dataset data = RandomInstances.dataset(RandomInstances.of(kind, rows, seed));
        return Problem.allOf(data, false)
                .get(0)
                .reduce(data, IntStream.range(0, data.featureCount()).toArray());
    }

    private static void assertSameOnNewRows(
            String learner, Classifier plain, Dataset train, Dataset test, double within) throws Exception {
        plain.buildClassifier(BinaryInstances.of(train, true));
        Instances rows = BinaryInstances.of(test, true);
        double[] theirs = new double[rows.size()];
        for (int row = 0; row < theirs.length; row++) {
            theirs[row] = plain.distributionForInstance(rows.get(row))[1];
        }
        assertThat(Learner.parse(learner).fit(train).probabilities(test.features(), test.rowCount()))
                .as(learner)
                .containsExactly(theirs, within(within));
    }

    @ParameterizedTest
    @EnumSource(RandomInstances.Kind.class)
    void theShortcutsAreTheSameOnEveryKindOfData(RandomInstances.Kind kind) throws Exception {
        for (int seed = 0; seed < 25; seed++) {
            Dataset train = problem(kind, 12 + 9 * seed, seed);
            Dataset test = problem(kind, 30, seed + 100);
            assertSameOnNewRows("j48", new J48(), train, test, 0);
            assertSameOnNewRows("adaboost", new AdaBoostM1(), train, test, 0);
            assertSameOnNewRows("ibk", new IBk(), train, test, 0);
            assertSameOnNewRows("naive-bayes", new NaiveBayes(), train, test, 1e-12);
        }
    }

    @Test
    void boostingBreaksTiesBetweenCopiedWordsAsWekaDoes() throws Exception {
        for (int seed = 0; seed < 100; seed++) {
            assertSame("adaboost", new AdaBoostM1(), words(4 + seed * 7 % 200, 1 + seed % 40, seed));
        }
    }

    @Test
    void aRandomisedLearnerIsSeededFromSparseRowsAsInWeka() throws Exception {
        Dataset dense = words(120, 20, 1);
        Schema stored = new Schema(dense.schema().features(), dense.hierarchy(), true);
        Dataset sparse = new Dataset("words", stored, 120, dense.features(), dense.labels());
        NonSparseToSparse filter = new NonSparseToSparse();
        Instances rows = BinaryInstances.of(dense, true);
        filter.setInputFormat(rows);
        RandomTree plain = new RandomTree();
        plain.buildClassifier(Filter.useFilter(rows, filter));

        Learner learner = Learner.of(new RandomTree());

        assertThat(((WekaModel) learner.fit(sparse)).classifier()).hasToString(plain.toString());
        assertThat(((WekaModel) learner.fit(dense)).classifier().toString()).isNotEqualTo(plain.toString());
    }
}
