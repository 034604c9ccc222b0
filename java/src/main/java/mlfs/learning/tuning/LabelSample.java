package mlfs.learning.tuning;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import mlfs.selection.Problem;

/**
 * Labels from the commonest to the rarest that stand for all. Common ones are likelier to be drawn, because they
 * differ more from each other.
 *
 * @param standsFor for each, the number of labels that it stands for
 */
public record LabelSample(List<Problem> problems, List<Double> standsFor) {
    public static LabelSample of(List<Problem> all, int size) {
        List<Problem> sorted = all.stream()
                .sorted(Comparator.comparingDouble(problem -> -root(problem)))
                .toList();
        double left = sorted.stream().mapToDouble(LabelSample::root).sum();
        LabelSample sample = new LabelSample(new ArrayList<>(), new ArrayList<>());
        int certain = 0;
        double due = 0.5;
        for (Problem problem : sorted) {
            double chance = all.size() <= size ? 1 : Math.min(1, (size - certain) * root(problem) / left);
            if (chance == 1) {
                certain++;
                left -= root(problem);
            }
            due += chance;
            if (due >= 1) {
                due -= 1;
                sample.problems.add(problem);
                sample.standsFor.add(1 / chance);
            }
        }
        return sample;
    }

    /** The root of a label's number of positives, by which labels share chances and work. */
    public static double root(Problem problem) {
        return Math.sqrt(problem.positives().length);
    }

    public int size() {
        return problems.size();
    }
}
