package mlfs.selection.counting;

/**
 * The codes that occur in some rows.
 *
 * @param codes rising
 * @param counts in how many of the rows each occurs
 * @param weights the weight of those rows, or null when all rows weigh 1
 */
public record CodeCounts(int[] codes, int[] counts, double[] weights) {
    public int size() {
        return codes.length;
    }

    public double weight(int entry) {
        return weights == null ? counts[entry] : weights[entry];
    }
}
