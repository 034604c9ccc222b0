package mlfs.learning;

import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.ObjIntConsumer;
import mlfs.common.Job;
import mlfs.data.Alignment;
import mlfs.data.Dataset;
import mlfs.learning.decision.Confidences;
import mlfs.learning.decision.MetaLabeler;
import mlfs.learning.decision.Rule;
import mlfs.learning.decision.Thresholds;
import mlfs.learning.decision.TopN;

/**
 * Predicts one set of rows after another, with the result of predicting them all at once. Some Weka classifiers learn
 * from the rows that they predict, so it works on copies of those. Columns are matched to the model's by name.
 */
public final class PredictionStream implements Function<Dataset, Predictions> {
    /** Enough rows that a thread's start is worth it, and few enough that all threads get some. */
    private static final int CELLS_PER_TASK = 1 << 15;

    private final Model model;
    private final Job job;
    private final LabelScores scores;
    private final Rule rule;
    private final NodeScores counter;
    private final Alignment alignment;
    private final Evidence evidence;
    private final int[] topDown;
    private Confidences confidences;
    private boolean givenParents;
    private boolean recycling;

    PredictionStream(Model model, Job job) {
        this.model = model;
        this.job = job;
        scores = model.scores().forPredicting(job);
        rule = model.rule();
        counter = rule instanceof MetaLabeler counting ? counting.counter().forPredicting(job) : null;
        alignment = new Alignment(model.schema(), model.usedFeatures());
        evidence = new Evidence(model);
        topDown = model.schema().labels().topDown();
        confidences = rule.ranksByConfidence() ? new Confidences(scores, rule.thresholds()) : null;
    }

    /** Makes this stream also give {@link Predictions#confidences}. */
    public PredictionStream withConfidences() {
        confidences = new Confidences(scores, rule.thresholds());
        return this;
    }

    /** Makes a node's score the one that its threshold applies to: its own, without those of its ancestors. */
    public PredictionStream givenParents() {
        givenParents = true;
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
        return new Reading(rows).between(0, rows.rowCount());
    }

    /** Hands over batches of at most {@link Model#batchRows} rows in order, each with the index of its first row. */
    public void forEachBatch(Dataset rows, ObjIntConsumer<Predictions> consumer) {
        Reading reading = new Reading(rows);
        int size = model.batchRows();
        for (int from = 0; from < rows.rowCount(); from += size) {
            job.checkCancelled();
            Predictions batch = reading.between(from, from + Math.min(size, rows.rowCount() - from));
            consumer.accept(batch, from);
            for (int row = 0; recycling && row < batch.rowCount(); row++) {
                reading.labels.recycle(batch.scores(row));
            }
        }
    }

    private record Answer(double[] scores, int[] predicted, double[] confidences) {}

    private final class Reading {
        private final LabelScores.Reader labels;
        private final LabelScores.Reader counts;
        private final IntPredicate empty;

        Reading(Dataset given) {
            Dataset rows = alignment.apply(given, job);
            labels = scores.read(model.features().weighted(rows, job), job);
            counts = counter == null ? null : counter.read(rows, job);
            empty = evidence.empty(rows);
        }

        Predictions between(int from, int to) {
            IntFunction<double[]> own = labels.between(from, to);
            IntFunction<double[]> atLeast = counts == null ? null : counts.between(from, to);
            double[][] scored = new double[to - from][];
            int[][] predicted = new int[to - from][];
            double[][] confident = new double[to - from][];
            job.forEachRun(to - from, Math.max(1, CELLS_PER_TASK / topDown.length), row -> {
                int count = atLeast == null ? rule.decision().top() : MetaLabeler.count(atLeast.apply(row));
                Answer answer = answer(own.apply(row), count, empty.test(from + row));
                scored[row] = answer.scores();
                predicted[row] = answer.predicted();
                confident[row] = answer.confidences();
            });
            return new Predictions(scored, predicted, confidences == null ? null : confident, topDown.length);
        }
    }

    /** {@code count} is the number of labels that the row gets, unless thresholds decide or its text is empty. */
    private Answer answer(double[] own, int count, boolean empty) {
        double[] uncalibrated = confidences == null ? null : own.clone();
        scores.calibrate(own);
        double[] whole = scores.paths() == null ? own : scores.paths().whole(own);
        double[] shown = givenParents ? own : whole;
        double[] ranked = whole;
        if (rule instanceof Thresholds || rule.ranksByConfidence()) {
            int[] predicted = empty ? new int[0] : rule.thresholds().labels(own, scores.paths());
            ranked = confidences == null ? null : confidences.atThresholds(uncalibrated, whole, predicted);
            if (rule instanceof Thresholds) {
                return new Answer(shown, predicted, ranked);
            }
        }
        int[] best = empty ? new int[0] : TopN.labels(ranked, count, topDown);
        return new Answer(shown, best, confidences == null ? null : Confidences.atTop(ranked, best));
    }
}
