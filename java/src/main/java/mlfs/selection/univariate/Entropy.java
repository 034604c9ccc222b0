package mlfs.selection.univariate;

import weka.core.ContingencyTables;
import weka.core.Utils;

/** Entropies in bits of two-class weights, summed in the order of Weka's {@code ContingencyTables}. */
final class Entropy {
    private static final double LN_2 = Math.log(2);

    private Entropy() {}

    static double of(double negative, double positive) {
        double total = negative + positive;
        if (total < Utils.SMALL) {
            return 0;
        }
        return (-ContingencyTables.lnFunc(negative)
                        - ContingencyTables.lnFunc(positive)
                        + ContingencyTables.lnFunc(total))
                / (total * LN_2);
    }

    /** Adds one row of a table to the running sum for {@link #conditional}. */
    static double addRow(double sum, double negative, double positive) {
        return sum
                + ContingencyTables.lnFunc(negative)
                + ContingencyTables.lnFunc(positive)
                - ContingencyTables.lnFunc(negative + positive);
    }

    /** The class's entropy given the row, from the rows' sum and their total weight. */
    static double conditional(double sum, double total) {
        return total < Utils.SMALL ? 0 : -sum / (total * LN_2);
    }
}
