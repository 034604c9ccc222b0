package mlfs.selection;

import java.util.List;
import mlfs.common.Option;
import mlfs.selection.aggregation.GreedyCoverage;
import mlfs.selection.aggregation.RoundRobin;

/** How the labels' scores become one global set. */
public enum Aggregation {
    MEAN,
    MIN,
    MAX,
    ROUND_ROBIN,
    ROUND_ROBIN_NEXT,
    RAND_ROBIN,
    COVERAGE;

    /** The best {@code k} features, which must be no more than the scores' depth. */
    Ranking rank(LabelRankings scores, int k, int seed) {
        List<Problem> varied = scores.varied();
        if (varied.isEmpty()) {
            return Ranking.NONE;
        }
        List<Ranking> local = scores.comparable(k);
        return switch (this) {
            case MEAN -> scores.best(scores.summary(k).mean(), k);
            case MIN -> scores.best(scores.summary(k).min(), k);
            case MAX -> scores.best(scores.summary(k).max(), k);
            case ROUND_ROBIN -> new RoundRobin(local).skippingTaken();
            case ROUND_ROBIN_NEXT -> new RoundRobin(local).takingNextFree();
            case RAND_ROBIN ->
                new RoundRobin(local)
                        .drawing(
                                varied.stream()
                                        .mapToDouble(problem -> 1 / problem.positiveWeight())
                                        .toArray(),
                                seed);
            case COVERAGE -> GreedyCoverage.of(local);
        };
    }

    @Override
    public String toString() {
        return Option.spelling(this);
    }
}
