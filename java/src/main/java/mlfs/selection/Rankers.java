package mlfs.selection;

import java.util.List;
import mlfs.selection.univariate.CountedStatistic;
import mlfs.selection.univariate.RandomScores;
import mlfs.selection.univariate.Statistic;

/** The rankers that {@code --scorer} knows by name. Every front end reads this list. */
public final class Rankers {
    public static final List<Scorer> ALL = List.of(
            new Scorer("infogain", "information gain", new CountedStatistic(Statistic.INFOGAIN, false)),
            new Scorer("chi2", "chi-squared", new CountedStatistic(Statistic.CHI2, false)),
            new Scorer("bns", "bi-normal separation", new CountedStatistic(Statistic.BNS, false)),
            new Scorer("random", "random scores", new RandomScores()));

    private Rankers() {}

    public static List<String> names() {
        return ALL.stream().map(Scorer::name).toList();
    }
}
