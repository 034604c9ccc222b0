package mlfs.learning.weka;

import java.util.Arrays;
import java.util.stream.IntStream;
import mlfs.data.Column;
import mlfs.data.Dataset;
import weka.classifiers.bayes.NaiveBayes;
import weka.core.Instances;
import weka.estimators.DiscreteEstimator;
import weka.estimators.Estimator;
import weka.estimators.NormalEstimator;

/**
 * Fills Naive Bayes's own estimators from the non-zero cells, with all zeros of a class as one weighted value. Weka
 * visits every cell, and sorts all rows for each numeric feature.
 */
final class CountedBayes {
    private static final double PRECISION_OF_A_CONSTANT = 0.01;

    private CountedBayes() {}

    /** Dense numbers are left to Weka: their variance can depend on the order of the sums in its sixth digit. */
    static boolean suits(Dataset problem) {
        return problem.weights() == null
                && IntStream.range(0, problem.featureCount())
                        .allMatch(feature -> !problem.feature(feature).isNumeric()
                                || 2L * problem.features().get(feature).size() <= problem.rowCount());
    }

    static void build(NaiveBayes bayes, Instances header, Dataset problem) throws Exception {
        Estimator[][] estimators = new Estimator[problem.featureCount()][2];
        PrivateFields.set(NaiveBayes.class, bayes, "m_Distributions", estimators);
        PrivateFields.set(NaiveBayes.class, bayes, "m_ClassDistribution", new DiscreteEstimator(2, true));
        PrivateFields.set(NaiveBayes.class, bayes, "m_NumClasses", 2);
        PrivateFields.set(NaiveBayes.class, bayes, "m_Instances", header);
        int[] positives = problem.labels().get(0).rows();
        byte[] classOf = new byte[problem.rowCount()];
        IntStream.of(positives).forEach(row -> classOf[row] = 1);
        int[] sizes = {problem.rowCount() - positives.length, positives.length};
        bayes.getClassEstimator().addValue(0, sizes[0]);
        bayes.getClassEstimator().addValue(1, sizes[1]);
        for (int feature = 0; feature < problem.featureCount(); feature++) {
            Column column = problem.features().get(feature);
            Estimator[] byClass = estimators[feature];
            if (problem.feature(feature).isNumeric()) {
                double precision = precision(column);
                Arrays.setAll(byClass, own -> new NormalEstimator(precision));
            } else {
                int values = problem.feature(feature).values().size();
                Arrays.setAll(byClass, own -> new DiscreteEstimator(values, true));
            }
            int[] zeros = sizes.clone();
            for (int entry = 0; entry < column.size(); entry++) {
                int own = classOf[column.rows()[entry]];
                zeros[own]--;
                if (!Double.isNaN(column.value(entry))) {
                    byClass[own].addValue(column.value(entry), 1);
                }
            }
            byClass[0].addValue(0, zeros[0]);
            byClass[1].addValue(0, zeros[1]);
        }
    }

    /** The mean gap between the distinct values of a column that has a zero, summed as Weka sums it. */
    private static double precision(Column column) {
        double[] sorted = column.isBinary()
                ? new double[] {0, Math.min(1, column.size())}
                : Arrays.copyOf(column.values(), column.size() + 1);
        Arrays.sort(sorted);
        double gaps = 0;
        int count = 0;
        for (int at = 1; at < sorted.length && !Double.isNaN(sorted[at]); at++) {
            gaps += sorted[at] - sorted[at - 1];
            count += sorted[at] == sorted[at - 1] ? 0 : 1;
        }
        return count == 0 ? PRECISION_OF_A_CONSTANT : gaps / count;
    }
}
