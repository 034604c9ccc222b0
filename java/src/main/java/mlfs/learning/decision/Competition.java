package mlfs.learning.decision;

/**
 * Labels compete for a row. Where rows have a fairly steady number of labels, a label is likelier than its own features
 * say when no other is likely, and less so when many are. So its margin falls with the logarithm of the sum of the
 * other labels' probabilities.
 *
 * @param strength how far the margin falls for each unit of that logarithm
 * @param usual the logarithm at which the margin stays as it is
 */
public record Competition(double strength, double usual) {
    /** Keeps the logarithm finite. */
    private static final double LEAST_SUM = 1e-3;

    /** The logarithm of the others' probabilities, given the sum of all and a label's own. */
    public static double crowding(double sum, double own) {
        return Math.log(sum - own + LEAST_SUM);
    }

    /** What is added to a margin. */
    public double shift(double crowding) {
        return strength * (usual - crowding);
    }

    /** Shifts, in place, one row's probabilities of the given labels. */
    public void apply(double[] probabilities, int[] rivals) {
        double sum = 0;
        for (int label : rivals) {
            sum += probabilities[label];
        }
        for (int label : rivals) {
            double own = probabilities[label];
            double favour = own * Math.exp(shift(crowding(sum, own)));
            probabilities[label] = favour / (favour + (1 - own));
        }
    }
}
