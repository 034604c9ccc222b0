package mlfs.learning.weka;

import java.util.Arrays;
import java.util.List;
import mlfs.data.Column;
import weka.classifiers.Classifier;
import weka.classifiers.bayes.NaiveBayes;
import weka.estimators.Estimator;

/**
 * A fitted Naive Bayes's probabilities, a column at a time, so that its estimators are asked about zero once and not
 * for every row. The factors, their order and the guards against underflow are Weka's, so the result is too.
 */
final class BayesByColumn {
    private static final double TINY = 1e-75;
    private static final double RESCALE = 1e75;

    private BayesByColumn() {}

    /** With discretisation the estimators take a filter's output, and not the cells. */
    static boolean suits(Classifier classifier) {
        return classifier.getClass() == NaiveBayes.class && !((NaiveBayes) classifier).getUseSupervisedDiscretization();
    }

    /** NaN for a row that the estimators have no answer for. */
    static double[] probabilities(NaiveBayes bayes, List<Column> features, int rowCount) {
        double[] no = new double[rowCount];
        double[] yes = new double[rowCount];
        Arrays.fill(no, bayes.getClassEstimator().getProbability(0));
        Arrays.fill(yes, bayes.getClassEstimator().getProbability(1));
        for (int feature = 0; feature < features.size(); feature++) {
            multiply(no, yes, features.get(feature), bayes.getConditionalEstimators()[feature]);
        }
        Arrays.setAll(yes, row -> yes[row] / (no[row] + yes[row]));
        return yes;
    }

    private static void multiply(double[] no, double[] yes, Column column, Estimator[] byClass) {
        double zeroIfNo = factor(byClass[0], 0);
        double zeroIfYes = factor(byClass[1], 0);
        int entry = 0;
        for (int row = 0; row < no.length; row++) {
            double cell = entry < column.size() && column.rows()[entry] == row ? column.value(entry++) : 0;
            if (Double.isNaN(cell)) {
                continue;
            }
            no[row] *= cell == 0 ? zeroIfNo : factor(byClass[0], cell);
            yes[row] *= cell == 0 ? zeroIfYes : factor(byClass[1], cell);
            if (no[row] < TINY && yes[row] < TINY) {
                no[row] *= RESCALE;
                yes[row] *= RESCALE;
            }
        }
    }

    private static double factor(Estimator estimator, double cell) {
        return Math.max(TINY, estimator.getProbability(cell));
    }
}
