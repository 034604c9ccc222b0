package mlfs.bridge;

import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import mlfs.data.Column;
import mlfs.data.Dataset;

/**
 * Work that Java asks of a user's Python code. The Python thread that waits for the {@link Call} does it, so Ctrl-C
 * reaches that code, and what it raises stays a Python exception: Python then cancels the call.
 *
 * @param task fit, predict or score
 * @param part the text of the learner or scorer
 * @param label the label's name; null when it concerns all labels
 * @param number for fitting, the seed; for predicting, which fitted model
 * @param barred for scoring, the features that cannot be kept, whose scores do not matter
 */
public record Callback(
        String task,
        String part,
        String label,
        Rows rows,
        int number,
        int[] barred,
        CompletableFuture<double[]> answer) {

    /**
     * The data to work on.
     *
     * @param labels null for predicting
     * @param weights null when they are all 1
     * @param kept the rows that count, or null for all
     */
    public record Rows(Matrix features, Matrix labels, int count, double[] weights, int[] kept) {
        Rows(Dataset data, List<Column> labels, int[] kept) {
            this(new Matrix(data.features()), new Matrix(labels), data.rowCount(), data.weights(), kept);
        }

        /** Labels that are scored one after another share their features, which then cross to Python once. */
        public boolean sharesFeaturesWith(Rows other) {
            return features.columns() == other.features.columns();
        }
    }

    /** Gives the number by which Python knows the fitted model. */
    static int fit(String part, Dataset problem, int seed) {
        Rows rows = new Rows(problem, problem.labels(), null);
        return (int) run("fit", part, problem.hierarchy().name(0), rows, seed, null)[0];
    }

    static double[] predict(String part, String label, int model, List<Column> features, int rowCount) {
        return run("predict", part, label, new Rows(new Matrix(features), null, rowCount, null, null), model, null);
    }

    static double[] score(String part, String label, Dataset data, List<Column> labels, int[] kept, int[] barred) {
        return run("score", part, label, new Rows(data, labels, kept), 0, barred);
    }

    private static double[] run(String task, String part, String label, Rows rows, int number, int[] barred) {
        Callback callback = new Callback(task, part, label, rows, number, barred, new CompletableFuture<>());
        Inbox.ofRunningCall().post(callback);
        try {
            return callback.answer.get();
        } catch (InterruptedException | ExecutionException e) {
            throw new CancellationException("Stopped.");
        }
    }

    public void reply(double[] values) {
        answer.complete(values);
    }
}
