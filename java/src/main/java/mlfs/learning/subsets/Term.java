package mlfs.learning.subsets;

import java.util.List;
import mlfs.data.encoding.Basis;

/**
 * One way in which a variable can enter a model. A model has at most one term of each variable.
 *
 * @param variable a feature, whether it is missing, or one value of a category that has very many
 * @param bases what its columns were made by
 * @param columns their places among the {@link Terms}' columns
 * @param logarithm whether the column is {@code log(1 + basis)}
 * @param logShare the log of its prior probability, given that the variable matters
 */
record Term(int variable, List<Basis> bases, int[] columns, boolean logarithm, double logShare) {
    int feature() {
        return bases.get(0).feature();
    }

    @Override
    public boolean equals(Object other) {
        return this == other;
    }

    @Override
    public int hashCode() {
        return 31 * columns[0] + columns.length;
    }
}
