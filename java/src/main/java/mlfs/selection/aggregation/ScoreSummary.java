package mlfs.selection.aggregation;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import mlfs.selection.Ranking;
import mlfs.selection.Scores;

/** Each feature's mean, least and highest score over the labels. A run of labels with one baseline adds it once. */
public final class ScoreSummary {
    private final double[] sum;
    private final double[] min;
    private final double[] max;
    private int labels;

    // The labels since the baseline last changed, and how many of them have listed each feature.
    private Scores.Baseline baseline;
    private int run;
    private final int[] listed;
    private final double[] unlisted;

    public ScoreSummary(int featureCount) {
        sum = new double[featureCount];
        min = new double[featureCount];
        max = new double[featureCount];
        listed = new int[featureCount];
        unlisted = new double[featureCount];
        Arrays.fill(min, Double.POSITIVE_INFINITY);
        Arrays.fill(max, Double.NEGATIVE_INFINITY);
    }

    /** A feature scores 0 for a label whose ranking lacks it. */
    public static ScoreSummary of(List<Ranking> rankings, int featureCount) {
        ScoreSummary summary = new ScoreSummary(featureCount);
        for (Ranking ranking : rankings) {
            summary.run++;
            for (int rank = 0; rank < ranking.size(); rank++) {
                summary.list(ranking.features()[rank], ranking.scores()[rank]);
            }
        }
        return summary;
    }

    public void add(Scores scores) {
        if (!Objects.equals(baseline, scores.baseline())) {
            endRun();
            baseline = scores.baseline();
        }
        run++;
        for (int entry = 0; entry < scores.size(); entry++) {
            list(scores.feature(entry), scores.value(entry));
        }
    }

    private void list(int feature, double score) {
        listed[feature]++;
        count(feature, score, 1);
    }

    private void count(int feature, double score, int times) {
        sum[feature] += times * score;
        min[feature] = Math.min(min[feature], score);
        max[feature] = Math.max(max[feature], score);
    }

    private void endRun() {
        if (run == 0) {
            return;
        }
        if (baseline != null) {
            baseline.fill(unlisted);
        }
        for (int feature = 0; feature < listed.length; feature++) {
            if (listed[feature] < run) {
                count(feature, unlisted[feature], run - listed[feature]);
            }
            listed[feature] = 0;
        }
        labels += run;
        run = 0;
    }

    public double[] mean() {
        endRun();
        return Arrays.stream(sum).map(total -> total / labels).toArray();
    }

    public double[] min() {
        endRun();
        return min;
    }

    public double[] max() {
        endRun();
        return max;
    }
}
