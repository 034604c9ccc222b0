package mlfs.learning.decision;

import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * A label is predicted if its score reaches its threshold. In a hierarchy that is its score given its parents, which
 * must be predicted too.
 */
public record Thresholds(double[] byLabel) implements Rule {
    /** The threshold that no score reaches. */
    public static final double NEVER = Math.nextUp(1.0);

    public static Thresholds half(int labelCount) {
        double[] halves = new double[labelCount];
        Arrays.fill(halves, 0.5);
        return new Thresholds(halves);
    }

    /** The labels that a row gets, rising. {@code paths} is null for flat labels. */
    public int[] labels(double[] givenParents, HierarchyPaths paths) {
        IntStream.Builder reached = IntStream.builder();
        for (int label = 0; label < byLabel.length; label++) {
            if (givenParents[label] >= byLabel[label]) {
                reached.add(label);
            }
        }
        int[] labels = reached.build().toArray();
        return paths == null ? labels : paths.reached(labels);
    }

    @Override
    public Thresholds thresholds() {
        return this;
    }

    @Override
    public Decision decision() {
        return new Decision(0, false);
    }
}
