package mlfs.learning.weka;

import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import mlfs.data.Dataset;
import mlfs.data.Feature;
import weka.classifiers.Classifier;
import weka.classifiers.IteratedSingleClassifierEnhancer;
import weka.classifiers.meta.AdaBoostM1;
import weka.classifiers.trees.DecisionStump;
import weka.core.Instances;
import weka.core.Utils;

/**
 * AdaBoostM1 on decision stumps with its default options, on columns. Weka copies and sorts all rows again for every
 * feature in every round. The sums are Weka's, in its order, so the stumps and their votes are too.
 */
final class StumpBoosting {
    /** A numeric feature is held dense, with its order. */
    private static final long MOST_NUMERIC_CELLS = 1 << 23;

    private StumpBoosting() {}

    static boolean suits(Dataset problem) {
        long numeric =
                problem.schema().features().stream().filter(Feature::isNumeric).count();
        return problem.weights() == null
                && problem.featureCount() > 0
                && numeric * problem.rowCount() <= MOST_NUMERIC_CELLS;
    }

    /** Leaves {@code boosting} as its own {@code buildClassifier} would. */
    static void build(AdaBoostM1 boosting, Instances header, Dataset problem) throws Exception {
        int[] classOf = new int[problem.rowCount()];
        IntStream.of(problem.labels().get(0).rows()).forEach(row -> classOf[row] = 1);
        StumpSearch search = new StumpSearch(problem, classOf);
        double[] weights = new double[classOf.length];
        Arrays.fill(weights, 1);
        Classifier[] stumps = Stream.generate(DecisionStump::new)
                .limit(boosting.getNumIterations())
                .toArray(Classifier[]::new);
        double[] votes = new double[stumps.length];
        int rounds = 0;
        while (rounds < stumps.length) {
            if (Thread.currentThread().isInterrupted()) {
                throw new InterruptedException();
            }
            StumpSearch.Split split = search.best(weights);
            fill((DecisionStump) stumps[rounds], split, header);
            boolean[] wrong = mistakes(split, problem, classOf);
            double error = sum(weights, wrong) / sum(weights, null);
            if (Utils.grOrEq(error, 0.5) || Utils.eq(error, 0)) {
                break;
            }
            votes[rounds++] = Math.log((1 - error) / error);
            reweight(weights, wrong, (1 - error) / error);
        }
        PrivateFields.set(IteratedSingleClassifierEnhancer.class, boosting, "m_Classifiers", stumps);
        PrivateFields.set(AdaBoostM1.class, boosting, "m_Betas", votes);
        PrivateFields.set(AdaBoostM1.class, boosting, "m_NumClasses", 2);
        PrivateFields.set(AdaBoostM1.class, boosting, "m_NumIterationsPerformed", Math.max(1, rounds));
    }

    /** Turns the split's weights into probabilities, and gives it all to the stump. */
    private static void fill(DecisionStump stump, StumpSearch.Split split, Instances header)
            throws ReflectiveOperationException {
        double[][] table = split.table();
        for (int side = 0; side < table.length; side++) {
            table[side] = table[Utils.sum(table[side]) == 0 ? table.length - 1 : side].clone();
            Utils.normalize(table[side]);
        }
        PrivateFields.set(DecisionStump.class, stump, "m_AttIndex", split.feature());
        PrivateFields.set(DecisionStump.class, stump, "m_SplitPoint", split.point());
        PrivateFields.set(DecisionStump.class, stump, "m_Distribution", table);
        PrivateFields.set(DecisionStump.class, stump, "m_Instances", header);
    }

    private static boolean[] mistakes(StumpSearch.Split split, Dataset problem, int[] classOf) {
        double[] cells = problem.features().get(split.feature()).dense(classOf.length);
        boolean numeric = problem.feature(split.feature()).isNumeric();
        boolean[] wrong = new boolean[cells.length];
        for (int row = 0; row < cells.length; row++) {
            boolean first = numeric ? cells[row] <= split.point() : cells[row] == split.point();
            double[] side = split.table()[Double.isNaN(cells[row]) ? 2 : first ? 0 : 1];
            wrong[row] = (side[1] > side[0] ? 1 : 0) != classOf[row];
        }
        return wrong;
    }

    private static void reweight(double[] weights, boolean[] wrong, double factor) {
        double before = sum(weights, null);
        Arrays.setAll(weights, row -> wrong[row] ? weights[row] * factor : weights[row]);
        double after = sum(weights, null);
        Arrays.setAll(weights, row -> weights[row] * before / after);
    }

    /** A plain sum of the chosen rows, or of all for null. A stream's sum would be more exact than Weka's. */
    private static double sum(double[] weights, boolean[] chosen) {
        double sum = 0;
        for (int row = 0; row < weights.length; row++) {
            sum += chosen == null || chosen[row] ? weights[row] : 0;
        }
        return sum;
    }
}
