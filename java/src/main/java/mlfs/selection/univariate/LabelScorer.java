package mlfs.selection.univariate;

import java.util.function.Supplier;
import mlfs.data.Dataset;
import mlfs.selection.Problem;
import mlfs.selection.RankingTask;
import mlfs.selection.Scores;
import mlfs.selection.counting.CodeCounter;
import mlfs.selection.counting.CodeCounts;
import mlfs.selection.counting.CodedRows;

/** Scores one label after another on the features of its own rows. It keeps what the next label is likely to share. */
final class LabelScorer {
    private static final CodeCounts NOTHING = new CodeCounts(new int[0], new int[0], null);
    /** More than rounding can add to a sum of weights. */
    private static final double SLACK = 1 + 1e-9;

    private final Dataset data;
    private final CodedRows coded;
    private final Statistic statistic;
    private final CodeCounter counter;
    private final ContingencyTable table = new ContingencyTable();
    private final Discretizer discretizer = new Discretizer();
    private final ValueProfile positives = new ValueProfile();
    private FeatureProfiles profiles;
    private AbsentScores absent;

    LabelScorer(Dataset data, CodedRows coded, Statistic statistic) {
        this.data = data;
        this.coded = coded;
        this.statistic = statistic;
        counter = new CodeCounter(coded, data.weights());
    }

    Scores score(RankingTask task, Problem problem) {
        if (profiles == null || profiles.rows != problem.rows()) {
            Supplier<FeatureProfiles> count = () -> new FeatureProfiles(data, coded, counter, problem.rows());
            profiles = problem.rows() == null ? task.shared(FeatureProfiles.class, count) : count.get();
        }
        if (absent == null || !absent.isOf(problem.rows(), problem.positiveWeight())) {
            absent = absentScores(problem);
        }
        CodeCounts tally = counter.tally(problem.positives());
        int[] starts = FeatureProfiles.starts(coded, tally);
        int[] features = new int[starts.length - 1];
        double[] scores = new double[features.length];
        for (int i = 0, place = 0; i < features.length; i++) {
            place = profiles.place(coded.slot(tally.codes()[starts[i]]), place);
            features[i] = profiles.features[place];
            scores[i] = score(place, problem, tally, starts[i], starts[i + 1]);
        }
        return Scores.over(absent, features, scores);
    }

    private AbsentScores absentScores(Problem problem) {
        double[] byKind = new double[profiles.members.length];
        for (int kind = 0; kind < byKind.length; kind++) {
            int place = profiles.members[kind][0];
            // A feature with too few zeros cannot be absent from all of the label's rows.
            if (profiles.zeroWeight(place) * SLACK >= problem.positiveWeight()) {
                byKind[kind] = score(place, problem, NOTHING, 0, 0);
            }
        }
        return new AbsentScores(profiles, problem.positiveWeight(), data.featureCount(), byKind);
    }

    /** The tally's entries between {@code from} and {@code to} are the feature's values in the label's rows. */
    private double score(int place, Problem problem, CodeCounts tally, int from, int to) {
        ValueProfile values = profiles.values[place];
        if (values == null) {
            tabulateBinary(place, problem.positiveWeight(), from < to ? tally.weight(from) : 0);
        } else {
            positives.set(coded, tally, from, to, problem.positives().length, problem.positiveWeight());
            if (profiles.numeric[place]) {
                values.discretize(positives, discretizer, table);
            } else {
                values.tabulate(positives, table);
            }
        }
        return table.size() < 2 ? 0 : statistic.of(table);
    }

    private void tabulateBinary(int place, double positive, double presentPositive) {
        double present = profiles.present[place];
        double zeros = profiles.weight - present;
        double zerosPositive = positive - presentPositive;
        table.reset(0, 0);
        if (present == 0) {
            return;
        }
        if (profiles.numeric[place]) {
            discretizer.reset();
            discretizer.endSegment(1, zeros, zerosPositive);
            discretizer.endSegment(2, profiles.weight, positive);
            discretizer.addBins(table);
        } else {
            table.add(zeros - zerosPositive, zerosPositive);
            table.add(present - presentPositive, presentPositive);
        }
    }
}
