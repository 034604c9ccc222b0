package mlfs.learning.weka;

import java.util.Arrays;
import java.util.List;
import mlfs.data.Column;
import weka.classifiers.Classifier;
import weka.classifiers.bayes.NaiveBayes;
import weka.estimators.Estimator;

/**
 * A fitted Naive Bayes's probabilities, a column at a time, so that its estimators are asked about zero once and not
 * for every row. The factors, their order and the guard against underflow are Weka's, so the result is too. Weka has no
 * guard against overflow, and gives NaN once some hundred densities above 1 are multiplied. Ours divides by a power of
 * two, which changes no digit.
 */
final class BayesByColumn {
    private static final double TINY = 1e-75;
    private static final double RESCALE = 1e75;
    private static final double HUGE = 0x1p900;
    private static final double SHRINK = 0x1p-300;

    private final double[] no;
    private final double[] yes;

    // Bounds on each row's larger product. While they are safe, no row needs a look of its own.
    private double least;
    private double most;

    private BayesByColumn(Estimator prior, int rowCount) {
        no = new double[rowCount];
        yes = new double[rowCount];
        Arrays.fill(no, prior.getProbability(0));
        Arrays.fill(yes, prior.getProbability(1));
        least = Math.max(prior.getProbability(0), prior.getProbability(1));
        most = least;
    }

    /** With discretisation the estimators take a filter's output, and not the cells. */
    static boolean suits(Classifier classifier) {
        return classifier.getClass() == NaiveBayes.class && !((NaiveBayes) classifier).getUseSupervisedDiscretization();
    }

    /** NaN for a row that the estimators have no answer for. */
    static double[] probabilities(NaiveBayes bayes, List<Column> features, int rowCount) {
        BayesByColumn products = new BayesByColumn(bayes.getClassEstimator(), rowCount);
        for (int feature = 0; feature < features.size(); feature++) {
            products.multiply(features.get(feature), bayes.getConditionalEstimators()[feature]);
        }
        double[] probabilities = new double[rowCount];
        Arrays.setAll(probabilities, row -> products.yes[row] / (products.no[row] + products.yes[row]));
        return probabilities;
    }

    private void multiply(Column column, Estimator[] byClass) {
        double zeroIfNo = factor(byClass[0], 0);
        double zeroIfYes = factor(byClass[1], 0);
        least *= Math.min(zeroIfNo, zeroIfYes);
        most *= Math.max(zeroIfNo, zeroIfYes);
        boolean careful = !(least >= TINY && most <= HUGE);
        if (careful) {
            least = Double.POSITIVE_INFINITY;
            most = 0;
        }
        int from = 0;
        double last = 0;
        double ifNo = zeroIfNo;
        double ifYes = zeroIfYes;
        for (int entry = 0; entry < column.size(); entry++) {
            int row = column.rows()[entry];
            double cell = column.value(entry);
            multiply(from, row, zeroIfNo, zeroIfYes, careful);
            from = row + 1;
            if (Double.isNaN(cell)) {
                bound(row);
                continue;
            }
            if (cell != last) {
                last = cell;
                ifNo = factor(byClass[0], cell);
                ifYes = factor(byClass[1], cell);
            }
            multiply(row, from, ifNo, ifYes, true);
        }
        multiply(from, no.length, zeroIfNo, zeroIfYes, careful);
    }

    private void multiply(int from, int to, double ifNo, double ifYes, boolean careful) {
        for (int row = from; row < to; row++) {
            no[row] *= ifNo;
            yes[row] *= ifYes;
        }
        for (int row = from; careful && row < to; row++) {
            double larger = no[row] > yes[row] ? no[row] : yes[row];
            if (larger < TINY || larger > HUGE * SHRINK) {
                no[row] *= larger < TINY ? RESCALE : SHRINK;
                yes[row] *= larger < TINY ? RESCALE : SHRINK;
            }
            bound(row);
        }
    }

    private void bound(int row) {
        double larger = no[row] > yes[row] ? no[row] : yes[row];
        least = larger < least ? larger : least;
        most = larger > most ? larger : most;
    }

    private static double factor(Estimator estimator, double cell) {
        return Math.max(TINY, estimator.getProbability(cell));
    }
}
