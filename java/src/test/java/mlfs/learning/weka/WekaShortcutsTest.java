package mlfs.learning.weka;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import mlfs.data.Column;
import mlfs.data.Dataset;
import mlfs.data.Feature;
import mlfs.data.Hierarchy;
import mlfs.data.Schema;
import mlfs.learning.Learner;
import mlfs.selection.BinaryInstances;
import org.junit.jupiter.api.Test;
import weka.classifiers.Classifier;
import weka.classifiers.bayes.NaiveBayes;
import weka.classifiers.trees.J48;
import weka.core.Instance;
import weka.core.Instances;

/** On words, where the shortcuts apply, the model and every bit of its probabilities are plain Weka's. */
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

    @Test
    void naiveBayesIsTheSameEvenWhereItsProductsWouldUnderflow() throws Exception {
        for (int features : new int[] {1, 30, 4000}) {
            assertSame("naive-bayes", new NaiveBayes(), words(80, features, features));
        }
    }
}
