package mlfs.learning.adaptation;

import java.util.stream.IntStream;
import mlfs.common.InputException;
import mlfs.common.Job;
import mlfs.data.Dataset;
import mlfs.selection.Method;
import mlfs.selection.Problem;
import mlfs.selection.Selection;

/** The paper's baselines that learn all labels in one model, on a global set. */
public final class Adaptations {
    /** Beyond this, comparing every row with every other takes minutes. */
    private static final int MANY_ROWS = 100_000;

    private Adaptations() {}

    /** Refuses data that the baseline cannot learn. */
    public static void check(Dataset data, Method method, Job job) {
        if (method != Method.MLKNN) {
            return;
        }
        if (data.hasUnequalWeights()) {
            throw new InputException("The rows of " + data.name() + " have unequal weights, but --method mlknn counts"
                    + " neighbours and cannot take weights. These can: ml-c45, adaboost-mh, and br with ibk.");
        }
        if (data.rowCount() > MANY_ROWS) {
            job.notice("--method mlknn does not scale to " + data.rowCount()
                    + " rows: its time grows with their square. Use --sample 10000, or another method.");
        }
    }

    public static JointScores fit(Selection selection, int neighbours, int seed, Job job) {
        check(selection.data(), selection.method(), job);
        Dataset data = withoutWeightless(
                selection.data().keepFeatures(selection.global().columns()));
        JointModel model =
                switch (selection.method()) {
                    case MLKNN -> MlKnn.fit(data, neighbours, seed, job);
                    case ML_C45 -> MlC45.fit(data, job);
                    case ADABOOST_MH -> AdaBoostMh.fit(data, job);
                    default -> throw new IllegalArgumentException(selection.method() + " is no adaptation.");
                };
        int[] constant = selection.problems().stream()
                .filter(Problem::isConstant)
                .mapToInt(Problem::label)
                .toArray();
        return new JointScores(model, selection.global(), constant);
    }

    /** A row of weight 0 must not even offer its values as thresholds. */
    private static Dataset withoutWeightless(Dataset data) {
        int[] kept = IntStream.range(0, data.rowCount())
                .filter(row -> data.weight(row) > 0)
                .toArray();
        return kept.length == data.rowCount() ? data : data.rows(kept);
    }
}
