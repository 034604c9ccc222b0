package mlfs.selection;

import java.util.List;
import mlfs.selection.univariate.CountedStatistic;
import mlfs.selection.univariate.RandomScores;
import mlfs.selection.univariate.Statistic;

/** The rankers that {@code --scorer} knows by name. Every front end reads this list. */
public final class Rankers {
    public static final List<Scorer> ALL = List.of(
            Scorer.named("infogain", new CountedStatistic(Statistic.INFOGAIN, false)),
            Scorer.named("chi2", new CountedStatistic(Statistic.CHI2, false)),
            Scorer.named("bns", new CountedStatistic(Statistic.BNS, false)),
            Scorer.named("random", new RandomScores()));

    private Rankers() {}

    public static List<String> names() {
        return ALL.stream().map(Scorer::name).toList();
    }
}
