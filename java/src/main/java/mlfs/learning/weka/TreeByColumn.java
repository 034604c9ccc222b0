package mlfs.learning.weka;

import java.util.Arrays;
import java.util.List;
import mlfs.data.Column;
import weka.classifiers.trees.J48;
import weka.classifiers.trees.j48.C45Split;
import weka.classifiers.trees.j48.ClassifierTree;
import weka.core.Instances;

/** A fitted J48's probabilities, from only the columns that it splits on. Weka needs whole rows. */
final class TreeByColumn {
    private TreeByColumn() {}

    /** Null if some row meets a missing cell or an empty leaf, where Weka mixes the answers of several nodes. */
    static double[] probabilities(J48 j48, Instances header, List<Column> features, int rowCount)
            throws ReflectiveOperationException {
        if (j48.getUseLaplace() || j48.getBinarySplits() || j48.getReducedErrorPruning()) {
            return null;
        }
        ClassifierTree root = (ClassifierTree) PrivateFields.get(J48.class, j48, "m_root");
        double[] probabilities = new double[rowCount];
        Arrays.setAll(probabilities, row -> probability(root, header, features, row));
        return Arrays.stream(probabilities).anyMatch(Double::isNaN) ? null : probabilities;
    }

    private static double probability(ClassifierTree root, Instances header, List<Column> features, int row) {
        ClassifierTree node = root;
        while (!node.isLeaf()) {
            C45Split split = (C45Split) node.getLocalModel();
            double cell = features.get(split.attIndex()).at(row);
            if (Double.isNaN(cell)) {
                return cell;
            }
            boolean nominal = header.attribute(split.attIndex()).isNominal();
            node = node.getSons()[nominal ? (int) cell : cell <= split.splitPoint() ? 0 : 1];
        }
        double total = node.getLocalModel().distribution().total();
        return total < 1 ? Double.NaN : node.getLocalModel().distribution().prob(1);
    }
}
