package mlfs.selection.univariate;

import java.util.Arrays;
import java.util.SplittableRandom;
import mlfs.data.Column;
import mlfs.data.Dataset;
import mlfs.selection.LocalRanker;
import mlfs.selection.Problem;
import mlfs.selection.RankingTask;
import mlfs.selection.Scores;

/**
 * The control: seeded random scores. They follow the training rows, so that each fold draws afresh, and a feature's
 * name, so that other columns cannot shift them.
 */
public final class RandomScores implements LocalRanker {
    private record Draws(long stream, int[] names) {}

    @Override
    public Scores rank(RankingTask task, Problem problem) {
        Draws draws = task.shared(Draws.class, () -> draws(task.data(), task.seed()));
        long stream = mix(draws.stream(), problem.label());
        double[] scores = new double[draws.names().length];
        Arrays.setAll(scores, feature -> new SplittableRandom(stream + draws.names()[feature]).nextDouble());
        return Scores.of(scores);
    }

    /** The rows are told apart by their labels. */
    private static Draws draws(Dataset data, int seed) {
        long stream = mix(mix(0, seed), data.rowCount());
        for (Column label : data.labels()) {
            stream = mix(stream, Arrays.hashCode(label.rows()));
        }
        return new Draws(
                stream,
                data.schema().features().stream()
                        .mapToInt(feature -> feature.name().hashCode())
                        .toArray());
    }

    private static long mix(long stream, int value) {
        return new SplittableRandom(stream + value).nextLong();
    }
}
