package mlfs.learning.linear;

import java.util.Arrays;
import java.util.List;
import mlfs.data.Column;
import mlfs.data.encoding.Basis;
import mlfs.learning.BinaryModel;

/**
 * A margin that is a sum over the features' raw cells, with all encoding folded in. A zero cell adds nothing.
 *
 * @param weights for a numeric feature one factor, or what it adds at each of its knots; for a nominal one of over two
 *     values what each value adds, of which the first is 0
 * @param missing for each feature, what a missing cell adds
 * @param knots for each feature null, or the two or more rising cells at which it bends. Between them it adds along a
 *     straight line, and beyond them what it adds at the nearest. Null if no feature bends
 * @param trees add to that sum; null for none
 */
public record LinearModel(double bias, double[][] weights, double[] missing, double[][] knots, Trees trees)
        implements BinaryModel {
    public LinearModel(double bias, double[][] weights, double[] missing, double[][] knots) {
        this(bias, weights, missing, knots, null);
    }

    public LinearModel(double bias, double[][] weights, double[] missing) {
        this(bias, weights, missing, null);
    }

    public boolean bends(int place) {
        return knots != null && knots[place] != null;
    }

    /** What a non-zero or missing cell of the feature at {@code place} adds to the margin. */
    public double contribution(int place, double cell) {
        if (Double.isNaN(cell)) {
            return missing[place];
        }
        if (weights[place].length == 1) {
            return weights[place][0] * cell;
        }
        return bends(place) ? Basis.Spline.interpolate(knots[place], weights[place], cell) : weights[place][(int) cell];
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
        if (trees != null) {
            trees.addTo(margins, features);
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
