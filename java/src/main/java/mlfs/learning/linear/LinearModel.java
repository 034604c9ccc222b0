package mlfs.learning.linear;

import java.util.Arrays;
import java.util.List;
import mlfs.data.Column;
import mlfs.learning.BinaryModel;

/**
 * A margin that is a sum over the features' raw cells, with all encoding folded in. A zero cell adds nothing.
 *
 * @param weights for a numeric feature one factor; for a nominal one what each value adds, of which the first is 0
 * @param missing for each feature, what a missing cell adds
 */
public record LinearModel(double bias, double[][] weights, double[] missing) implements BinaryModel {
    /** What a non-zero or missing cell of the feature at {@code place} adds to the margin. */
    public double contribution(int place, double cell) {
        if (Double.isNaN(cell)) {
            return missing[place];
        }
        return weights[place].length == 1 ? weights[place][0] * cell : weights[place][(int) cell];
    }

    public double[] margins(List<Column> features, int rowCount) {
        double[] margins = new double[rowCount];
        Arrays.fill(margins, bias);
        for (int place = 0; place < features.size(); place++) {
            Column column = features.get(place);
            int[] rows = column.rows();
            for (int entry = 0; entry < rows.length; entry++) {
                margins[rows[entry]] += contribution(place, column.value(entry));
            }
        }
        return margins;
    }

    @Override
    public double[] probabilities(List<Column> features, int rowCount) {
        double[] margins = margins(features, rowCount);
        for (int row = 0; row < rowCount; row++) {
            margins[row] = logistic(margins[row]);
        }
        return margins;
    }

    public static double logistic(double margin) {
        return 1 / (1 + Math.exp(-margin));
    }
}
