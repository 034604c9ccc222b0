package mlfs.learning.tuning;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleFunction;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import mlfs.common.Job;
import mlfs.learning.Learner;
import mlfs.learning.linear.LinearLearner;
import mlfs.selection.Problem;

/** The cost C that suits a sample of the labels best, for one learner and one form of the features. */
final class SharedCost {
    private static final double[] COSTS = {1e-4, 3e-4, 1e-3, 3e-3, 0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100};

    /** The step from which a search starts that knows no better. */
    static final int FIRST_STEP = 5;

    private final InnerFolds folds;
    private final Learner learner;
    private final int[] sample;
    private final int steps;

    /** By step, the sampled labels' trials. */
    private final Map<Integer, List<Trial>> tried = new HashMap<>();

    private int best;

    /** Walks up from a step for as long as the labels gain, and down if they did not. */
    SharedCost(InnerFolds folds, Learner learner, int[] sample, int firstStep, Job job) {
        this.folds = folds;
        this.learner = learner;
        this.sample = sample;
        steps = learner instanceof LinearLearner ? COSTS.length : 1;
        List<IntFunction<Trial>> paths = job.map(sample.length, i -> path(sample[i]));
        IntFunction<List<Trial>> trials =
                step -> job.map(sample.length, i -> paths.get(i).apply(step));
        best = Math.min(firstStep, steps - 1);
        tried.put(best, trials.apply(best));
        for (int direction : new int[] {1, -1}) {
            for (int step = best + direction;
                    step >= 0 && step < steps && !tried.containsKey(step);
                    step += direction) {
                tried.put(step, trials.apply(step));
                if (!(loss(step) < loss(best))) {
                    break;
                }
                best = step;
            }
        }
    }

    InnerFolds folds() {
        return folds;
    }

    Learner learner() {
        return learner;
    }

    int step() {
        return best;
    }

    double loss() {
        return loss(best);
    }

    private double loss(int step) {
        return tried.get(step).stream().mapToDouble(Trial::loss).sum();
    }

    /** A label's trial at the shared cost, followed by those within {@code reach} steps of it. */
    List<Trial> around(int label, int reach) {
        int from = Math.max(0, best - reach);
        int to = Math.min(steps, best + reach + 1);
        int place = Arrays.stream(sample).boxed().toList().indexOf(label);
        IntFunction<Trial> trial =
                place < 0 ? path(label) : step -> tried.get(step).get(place);
        List<Trial> rising = IntStream.range(from, to).mapToObj(trial).toList();
        return IntStream.concat(IntStream.of(best), IntStream.range(from, to).filter(step -> step != best))
                .mapToObj(step -> rising.get(step - from))
                .toList();
    }

    private IntFunction<Trial> path(int label) {
        DoubleFunction<Trial> trials =
                folds.trials(label, learner, folds.outer().k());
        Problem problem = folds.outer().problems().get(label);
        // Siblings deep in a hierarchy are told apart by fewer rows, but by larger weights.
        double factor = problem.rows() == null
                ? 1
                : Math.sqrt((double) folds.outer().data().rowCount() / problem.rows().length);
        return step -> trials.apply(steps == 1 ? Double.NaN : COSTS[step] * factor);
    }
}
