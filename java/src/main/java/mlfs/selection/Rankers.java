package mlfs.selection;

import java.util.List;
import mlfs.selection.embedded.Lasso;
import mlfs.selection.greedy.Cmim;
import mlfs.selection.greedy.D2f;
import mlfs.selection.greedy.Jmi;
import mlfs.selection.greedy.Mrmr;
import mlfs.selection.greedy.Pmu;
import mlfs.selection.greedy.Scls;
import mlfs.selection.labelset.L21Regression;
import mlfs.selection.labelset.LabelSetChi2;
import mlfs.selection.labelset.MlReliefF;
import mlfs.selection.univariate.CountedStatistic;
import mlfs.selection.univariate.RandomScores;
import mlfs.selection.univariate.Statistic;

/** The rankers that {@code --scorer} knows by name. Every front end reads this list. */
public final class Rankers {
    public static final List<Scorer> ALL = List.of(
            new Scorer("infogain", "information gain", new CountedStatistic(Statistic.INFOGAIN, false)),
            new Scorer("chi2", "chi-squared", new CountedStatistic(Statistic.CHI2, false)),
            new Scorer("bns", "bi-normal separation", new CountedStatistic(Statistic.BNS, false)),
            new Scorer("random", "random scores", new RandomScores()),
            new Scorer("mrmr", "minimum redundancy and maximum relevance (mRMR)", new Mrmr()),
            new Scorer("jmi", "joint mutual information (JMI)", new Jmi()),
            new Scorer("cmim", "conditional mutual information maximisation (CMIM)", new Cmim()),
            new Scorer("lasso", "the lasso", new Lasso()),
            new Scorer("pmu", "multivariate mutual information (PMU)", new Pmu()),
            new Scorer("d2f", "interaction information (D2F)", new D2f()),
            new Scorer("scls", "the scalable criterion for large label sets (SCLS)", new Scls()),
            new Scorer("lp-chi2", "chi-squared on label sets", new LabelSetChi2()),
            new Scorer("ml-relieff", "multi-label ReliefF", new MlReliefF()),
            new Scorer("l21", "l2,1-regularised least squares", new L21Regression(L21Regression.DEFAULT_ALPHA)));

    private Rankers() {}

    public static List<String> names() {
        return ALL.stream().map(Scorer::name).toList();
    }
}
