package mlfs.selection.univariate;

import java.util.List;
import java.util.stream.IntStream;
import mlfs.common.Job;
import mlfs.data.Column;
import mlfs.data.Dataset;
import mlfs.data.Feature;
import mlfs.selection.LocalRanker;
import mlfs.selection.Problem;
import mlfs.selection.RankingTask;
import mlfs.selection.Scores;
import mlfs.selection.counting.CodedRows;
import mlfs.selection.counting.Presence;
import mlfs.selection.counting.ScratchPool;

/**
 * Information gain, chi-squared and bi-normal separation. A label costs the non-zero cells of its own rows.
 *
 * @param binarize whether numeric features count as zero or non-zero, as with Weka's {@code -B}
 */
public record CountedStatistic(Statistic statistic, boolean binarize) implements LocalRanker {
    private static final int FEATURES_NAMED = 3;

    private record Scorers(ScratchPool<LabelScorer> pool) {}

    @Override
    public Scores rank(RankingTask task, Problem problem) {
        return task.shared(Scorers.class, () -> scorers(prepare(task.data(), task.job())))
                .pool()
                .with(scorer -> scorer.score(task, problem));
    }

    private Scorers scorers(Dataset data) {
        CodedRows coded = new CodedRows(data.features(), data.rowCount());
        return new Scorers(new ScratchPool<>(() -> new LabelScorer(data, coded, statistic)));
    }

    private Dataset prepare(Dataset data, Job job) {
        if (statistic != Statistic.BNS) {
            return binarize ? Presence.of(data, Feature::isNumeric) : data;
        }
        List<String> unsuited = IntStream.range(0, data.featureCount())
                .filter(index -> data.feature(index).values().size() > 2
                        || data.feature(index).isNumeric() && isDense(data, index))
                .limit(FEATURES_NAMED)
                .mapToObj(index -> "'" + data.feature(index).name() + "'")
                .toList();
        if (!unsuited.isEmpty()) {
            job.notice("bns only sees whether a feature is present, which says little about dense numeric or"
                    + " many-valued features such as " + String.join(", ", unsuited)
                    + ". infogain and chi2 suit them.");
        }
        return Presence.of(data, feature -> !feature.isZeroOne());
    }

    /** Counts of a common word are not meant: only columns that are hardly ever zero. */
    private static boolean isDense(Dataset data, int feature) {
        Column column = data.features().get(feature);
        return !column.isBinary()
                && column.presentRows().length > 0.9 * (data.rowCount() - column.missingRows().length);
    }
}
