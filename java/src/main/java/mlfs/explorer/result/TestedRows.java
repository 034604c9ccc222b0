package mlfs.explorer.result;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import mlfs.common.Job;
import mlfs.data.Dataset;
import mlfs.evaluation.Evaluation;
import mlfs.evaluation.TestedBatch;

/**
 * The rows that a result was measured on, with the measures and a way back to the predictions.
 *
 * @param kept the predictions, or null where they are too many to keep and are made again when wanted
 */
public record TestedRows(
        Dataset rows,
        Evaluation evaluation,
        List<TestedBatch> kept,
        BiFunction<Consumer<TestedBatch>, Job, Evaluation> measure) {
    private static final int MOST_KEPT_CELLS = 1 << 23;

    /** {@code measure} must give the same predictions whenever it is called. */
    public static TestedRows of(Dataset rows, BiFunction<Consumer<TestedBatch>, Job, Evaluation> measure, Job job) {
        List<TestedBatch> kept =
                (long) rows.rowCount() * rows.labelCount() <= MOST_KEPT_CELLS ? new ArrayList<>() : null;
        return new TestedRows(rows, measure.apply(kept == null ? batch -> {} : kept::add, job), kept, measure);
    }

    public void replay(Consumer<TestedBatch> listener, Job job) {
        if (kept == null) {
            measure.apply(listener, job);
        } else {
            kept.forEach(listener);
        }
    }
}
