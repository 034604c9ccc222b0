package mlfs.learning;

import java.util.List;
import mlfs.data.SparseRows;
import mlfs.learning.linear.LinearModel;

/** Linear models by feature, so that a row costs what its own cells' labels cost, however many labels there are. */
final class LabelIndex {
    private final LinearModel[] models;
    private final double[] biases;

    /** Each label's probability for a row that has none of its features. */
    private final double[] untouched;

    /** Feature {@code f} has the entries from {@code starts[f]} up to {@code starts[f + 1]}. */
    private final int[] starts;

    private final int[] labels;
    private final int[] places;
    private final double[] factors;

    /** Whether some label does more with a feature's cell than multiply it. */
    private final boolean[] uneven;

    LabelIndex(List<Node> nodes, int featureCount) {
        models = new LinearModel[nodes.size()];
        biases = new double[nodes.size()];
        untouched = new double[nodes.size()];
        starts = new int[featureCount + 1];
        uneven = new boolean[featureCount];
        for (int label = 0; label < models.length; label++) {
            if (nodes.get(label).model() instanceof LinearModel linear) {
                models[label] = linear;
                biases[label] = linear.bias();
                untouched[label] = LinearModel.logistic(linear.bias());
                for (int feature : nodes.get(label).features().features()) {
                    starts[feature]++;
                }
            } else {
                untouched[label] = ((ConstantModel) nodes.get(label).model()).probability();
            }
        }
        for (int feature = 0; feature < featureCount; feature++) {
            starts[feature + 1] += starts[feature];
        }
        labels = new int[starts[featureCount]];
        places = new int[labels.length];
        factors = new double[labels.length];
        // Filled from the back, which turns each feature's end into its start.
        for (int label = models.length - 1; label >= 0; label--) {
            int[] columns = nodes.get(label).features().columns();
            for (int place = 0; models[label] != null && place < columns.length; place++) {
                int entry = --starts[columns[place]];
                labels[entry] = label;
                places[entry] = place;
                factors[entry] = models[label].weights()[place][0];
                uneven[columns[place]] |= models[label].weights()[place].length > 1;
            }
        }
    }

    static boolean suits(List<Node> nodes) {
        return nodes.stream()
                .allMatch(node -> node.model() instanceof LinearModel || node.model() instanceof ConstantModel);
    }

    /** One row's probabilities by label, in the {@code spare} array unless that is null. */
    double[] probabilities(SparseRows rows, int row, double[] spare) {
        double[] margins = spare == null ? new double[biases.length] : spare;
        System.arraycopy(biases, 0, margins, 0, biases.length);
        for (int cell = rows.starts()[row]; cell < rows.starts()[row + 1]; cell++) {
            add(rows.columns()[cell], rows.value(cell), margins);
        }
        for (int label = 0; label < margins.length; label++) {
            margins[label] = margins[label] == biases[label] ? untouched[label] : LinearModel.logistic(margins[label]);
        }
        return margins;
    }

    private void add(int feature, double cell, double[] margins) {
        int end = starts[feature + 1];
        if (uneven[feature] || Double.isNaN(cell)) {
            for (int entry = starts[feature]; entry < end; entry++) {
                margins[labels[entry]] += models[labels[entry]].contribution(places[entry], cell);
            }
        } else {
            for (int entry = starts[feature]; entry < end; entry++) {
                margins[labels[entry]] += factors[entry] * cell;
            }
        }
    }
}
