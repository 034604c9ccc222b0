package mlfs.learning.tuning.heldout;

import java.util.Arrays;
import java.util.List;
import mlfs.data.Column;
import mlfs.learning.BinaryModel;
import mlfs.learning.linear.LinearModel;
import mlfs.learning.linear.TouchedRows;

/**
 * The margins that one label's model gives the rows of one fold, which it was not fitted on.
 *
 * @param rows the fold's rows, rising
 * @param touched those of them that have a margin of their own, rising
 * @param margins one for each of {@code touched}
 * @param usual the margin of all the others; NaN if no model could be fitted
 */
public record FoldMargins(int[] rows, int[] touched, double[] margins, double usual) {
    /** For a fold whose training rows have one class only. */
    public static FoldMargins none(int[] rows) {
        return new FoldMargins(rows, new int[0], new double[0], Double.NaN);
    }

    /** The model's {@code features} hold the fold's rows alone, each numbered by its place in {@code rows}. */
    public static FoldMargins of(BinaryModel model, List<Column> features, int[] rows) {
        if (!(model instanceof LinearModel linear)) {
            double[] margins = model.probabilities(features, rows.length);
            Arrays.setAll(margins, row -> Math.log(margins[row] / (1 - margins[row])));
            return new FoldMargins(rows, rows, margins, 0);
        }
        TouchedRows own = new TouchedRows(features, rows.length);
        int[] touched = own.rows();
        Arrays.setAll(touched, place -> rows[touched[place]]);
        double[] margins = linear.margins(own.renumber(features), touched.length + 1);
        return new FoldMargins(rows, touched, Arrays.copyOf(margins, touched.length), margins[touched.length]);
    }
}
