package mlfs.selection;

import java.util.HashMap;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import mlfs.common.Job;
import mlfs.data.Column;
import mlfs.data.Dataset;

/** What a ranker is given: one set of training rows, and how many of their features are wanted. */
public final class RankingTask {
    private final Candidates candidates;
    private final Dataset data;
    private final int depth;
    private final int seed;
    private final Job job;
    private final Map<Class<?>, Object> shared = new HashMap<>();

    RankingTask(Dataset data, Candidates candidates, int depth, int seed, Job job) {
        this.data = data;
        this.candidates = candidates;
        this.depth = depth;
        this.seed = seed;
        this.job = job;
    }

    /** The training rows, with all labels. In a chain, the labels follow the features as further features. */
    public Dataset data() {
        return data;
    }

    /**
     * One label's problem as a dataset of its own: its rows, and its one label. Every feature keeps its index, and
     * those that the label may not keep are empty.
     */
    public Dataset dataOf(Problem problem) {
        IntPredicate allowed = candidates(problem);
        int[] all = IntStream.range(0, data.featureCount()).toArray();
        Dataset own = problem.reduce(data, all);
        return own.withFeatures(
                own.schema().features(),
                IntStream.of(all)
                        .mapToObj(feature ->
                                allowed.test(feature) ? own.features().get(feature) : Column.EMPTY)
                        .toList());
    }

    /** The features that may be kept: all but the words that occur in none of the training rows. */
    public IntPredicate candidates() {
        return candidates::isSeen;
    }

    /** The features that a label may keep. In a chain, these include the labels before it and no others. */
    public IntPredicate candidates(Problem problem) {
        return feature -> candidates.allows(problem.label(), feature);
    }

    /** How many features are wanted. The first picks must not depend on it, since a sweep ranks once for every k. */
    public int depth() {
        return depth;
    }

    public int seed() {
        return seed;
    }

    /** For notices, and for long work to see that it has been stopped. */
    public Job job() {
        return job;
    }

    /** The one object of a type that all labels share, such as an index of the rows. The first to ask makes it. */
    public synchronized <T> T shared(Class<T> type, Supplier<T> make) {
        if (!shared.containsKey(type)) {
            shared.put(type, make.get());
        }
        return type.cast(shared.get(type));
    }
}
