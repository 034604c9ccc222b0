package mlfs.learning;

import java.util.function.Function;
import java.util.function.ObjIntConsumer;
import mlfs.common.Job;
import mlfs.data.Alignment;
import mlfs.data.Dataset;
import mlfs.learning.decision.Decision;
import mlfs.learning.decision.MetaLabeler;

/**
 * Predicts one set of rows after another, with the result of predicting them all at once. Some Weka classifiers learn
 * from the rows that they predict, so it works on copies of those. Columns are matched to the model's by name.
 */
public final class PredictionStream implements Function<Dataset, Predictions> {
    private final Model model;
    private final Job job;
    private final Predictor labels;
    private final Predictor counts;
    private final Alignment alignment;
    private final int[] topDown;
    private boolean calibrated;
    private boolean recycling;

    PredictionStream(Model model, Job job) {
        this.model = model;
        this.job = job;
        labels = model.predictor().forPredicting(job);
        counts = model.counter() == null ? null : model.counter().forPredicting(job);
        alignment = new Alignment(model.schema(), model.usedFeatures());
        topDown = model.schema().labels().topDown();
    }

    /** Makes this stream also give {@link Predictions#probabilities}, which no decision rule changes. */
    public PredictionStream calibrated() {
        if (!model.isCalibrated()) {
            job.notice("This model has no held-out calibration, so its probabilities are the learner's own."
                    + " Train it with --auto or --budget to have them calibrated.");
        }
        calibrated = true;
        return this;
    }

    /** Lets {@link #forEachBatch} overwrite a batch once its consumer returns, which keeps the heap from growing. */
    public PredictionStream recycling() {
        recycling = true;
        return this;
    }

    /** All the rows as one batch. For rows that may be many, use {@link #forEachBatch}. */
    @Override
    public Predictions apply(Dataset rows) {
        return read(rows).between(0, rows.rowCount(), calibrated);
    }

    /** Hands over batches of at most {@link Model#batchRows} rows in order, each with the index of its first row. */
    public void forEachBatch(Dataset rows, ObjIntConsumer<Predictions> consumer) {
        Predictor.Answers answers = read(rows);
        int size = model.batchRows();
        for (int from = 0; from < rows.rowCount(); from += size) {
            job.checkCancelled();
            Predictions batch = answers.between(from, from + Math.min(size, rows.rowCount() - from), calibrated);
            consumer.accept(batch, from);
            if (recycling) {
                answers.recycle(batch);
            }
        }
    }

    private Predictor.Answers read(Dataset given) {
        Dataset rows = alignment.apply(given, job);
        Predictor.Answers own = labels.read(rows, job);
        Predictor.Answers atLeast = counts == null ? null : counts.read(rows, job);
        int top = model.options().get(LearnOptions.DECIDE).top();
        if (atLeast == null && top == 0) {
            return own;
        }
        return (from, to, withProbabilities) -> {
            Predictions batch = own.between(from, to, withProbabilities);
            Predictions counted = atLeast == null ? null : atLeast.between(from, to, false);
            for (int row = 0; row < batch.rowCount(); row++) {
                Decision.takeTop(batch.row(row), counted == null ? top : MetaLabeler.count(counted.row(row)), topDown);
            }
            return batch;
        };
    }
}
