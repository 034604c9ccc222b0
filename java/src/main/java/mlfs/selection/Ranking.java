package mlfs.selection;

import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** Features, best first, with their scores. From a greedy method, a score is the criterion's value at that pick. */
public record Ranking(int[] features, double[] scores) implements Preference {
    public static final Ranking NONE = new Ranking(new int[0], new double[0]);

    private static final double TIE_DECIMALS = 1e12;

    /** The best {@code depth} features. Scores that agree to 12 decimals tie, and the earlier column wins. */
    public static Ranking of(double[] scores, int depth) {
        return Scores.of(scores).best(Math.min(depth, scores.length), feature -> true);
    }

    /** What scores are compared by. Adding zero makes negative zero equal to zero. */
    public static double key(double score) {
        return Math.rint(score * TIE_DECIMALS) + 0.0;
    }

    public int size() {
        return features.length;
    }

    public Ranking top(int k) {
        return k >= size() ? this : new Ranking(Arrays.copyOf(features, k), Arrays.copyOf(scores, k));
    }

    /** The features in file order, which is how a classifier sees them. */
    public int[] columns() {
        int[] columns = features.clone();
        Arrays.sort(columns);
        return columns;
    }

    /**
     * The first {@code k}, scored by their place alone: 1 for the first, down to {@code 1 / k}. The values of a greedy
     * criterion at different picks cannot be compared, so this stands in wherever scores must be.
     */
    Ranking byPlace(int k) {
        int[] first = top(k).features;
        double[] points = new double[first.length];
        Arrays.setAll(points, rank -> (double) (k - rank) / k);
        return new Ranking(first, points);
    }

    /** The same ranking, where {@code moved} gives each feature another index. */
    public Ranking renumbered(IntUnaryOperator moved) {
        return new Ranking(IntStream.of(features).map(moved).toArray(), scores);
    }
}
