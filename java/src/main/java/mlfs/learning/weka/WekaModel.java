package mlfs.learning.weka;

import java.util.List;
import java.util.Set;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import mlfs.common.WekaObjects;
import mlfs.data.Column;
import mlfs.data.SparseRows;
import mlfs.learning.BinaryModel;
import mlfs.learning.DistinctRows;
import mlfs.selection.BinaryInstances;
import weka.classifiers.Classifier;
import weka.classifiers.bayes.NaiveBayes;
import weka.classifiers.lazy.IBk;
import weka.classifiers.meta.AdaBoostM1;
import weka.classifiers.trees.DecisionStump;
import weka.classifiers.trees.J48;
import weka.core.Attribute;
import weka.core.Instance;
import weka.core.Instances;

/**
 * A fitted Weka classifier.
 *
 * @param header what it was trained on, without rows, as {@link BinaryInstances} makes it
 */
public record WekaModel(Classifier classifier, Instances header) implements BinaryModel {
    /** Known not to change when they predict. IBk does: it widens its attributes' ranges to each row it sees. */
    private static final Set<String> STATELESS =
            Set.of(J48.class.getName(), NaiveBayes.class.getName(), "weka.classifiers.functions.LibSVM");

    /** For fewer, turning IBk's rows into columns costs more than it saves. */
    private static final int ROWS_WORTH_COLUMNS = 8;

    /** IBk and LibSVM work on a row's non-zeros. The others look attributes up one by one. */
    static boolean prefersDense(Classifier classifier) {
        return !(classifier instanceof IBk)
                && !classifier.getClass().getSimpleName().equals("LibSVM");
    }

    private boolean isStateless() {
        return STATELESS.contains(classifier.getClass().getName())
                || classifier instanceof AdaBoostM1 boosting && boosting.getClassifier() instanceof DecisionStump
                || NeighboursByColumn.isDefault(classifier) && !header.checkForAttributeType(Attribute.NUMERIC);
    }

    @Override
    public BinaryModel forPredicting() {
        return isStateless() ? this : new WekaModel(WekaObjects.copy(classifier), header);
    }

    @Override
    public double[] probabilities(List<Column> features, int rowCount) {
        if (BayesByColumn.suits(classifier)) {
            double[] probabilities = BayesByColumn.probabilities((NaiveBayes) classifier, features, rowCount);
            // Otherwise Weka has an error to give.
            if (DoubleStream.of(probabilities).allMatch(Double::isFinite)) {
                return probabilities;
            }
        }
        if (classifier.getClass() == J48.class) {
            double[] probabilities = WekaObjects.call(
                    this::cannotPredict,
                    () -> TreeByColumn.probabilities((J48) classifier, header, features, rowCount));
            if (probabilities != null) {
                return probabilities;
            }
        }
        if (!DistinctRows.suits(features) && !isStateless()) {
            return predictEach(features, rowCount);
        }
        DistinctRows distinct = DistinctRows.of(features, rowCount);
        double[] byPattern = predictEach(distinct.keep(features), distinct.count());
        return IntStream.of(distinct.patternOf())
                .mapToDouble(pattern -> byPattern[pattern])
                .toArray();
    }

    private String cannotPredict() {
        return "The learner cannot predict '" + header.classAttribute().name() + "' for these rows";
    }

    private double[] predictEach(List<Column> features, int rowCount) {
        SparseRows rows = SparseRows.of(features, rowCount);
        boolean dense = prefersDense(classifier);
        return WekaObjects.call(this::cannotPredict, () -> {
            double[] probabilities = new double[rowCount];
            // Classifiers with filters inside, such as LibSVM, cannot predict on two threads at once.
            synchronized (classifier) {
                NeighboursByColumn neighbours =
                        rowCount < ROWS_WORTH_COLUMNS ? null : NeighboursByColumn.of(classifier);
                for (int row = 0; row < rowCount; row++) {
                    if (Thread.currentThread().isInterrupted()) {
                        throw new InterruptedException();
                    }
                    Instance instance = BinaryInstances.row(rows, row, header.numAttributes(), 1, dense);
                    instance.setDataset(header);
                    instance.setClassMissing();
                    probabilities[row] = neighbours != null
                            ? neighbours.probability(instance)
                            : classifier.distributionForInstance(instance)[1];
                    if (Double.isNaN(probabilities[row])) {
                        throw new ArithmeticException("it gives NaN for a probability");
                    }
                }
            }
            return probabilities;
        });
    }
}
