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
 * @param rows the rows that count, or null for all
 * @param labels empty for predicting
 * @param weights null when they are all 1
 * @param number for fitting, the seed; for predicting, which fitted model
 */
public record Errand(
        String task,
        String part,
        String label,
        Matrix features,
        Matrix labels,
        int rowCount,
        int[] rows,
        double[] weights,
        int number,
        CompletableFuture<double[]> answer) {

    /** Gives the number by which Python knows the fitted model. */
    static int fit(String part, Dataset problem, int seed) {
        String label = problem.hierarchy().name(0);
        return (int) on(problem, "fit", part, label, problem.labels(), null, seed)[0];
    }

    static double[] predict(String part, String label, int model, List<Column> features, int rowCount) {
        Matrix cells = new Matrix(features);
        return new Errand("predict", part, label, cells, new Matrix(), rowCount, null, null, model, unanswered()).run();
    }

    static double[] score(String part, String label, Dataset data, List<Column> labels, int[] rows) {
        return on(data, "score", part, label, labels, rows, 0);
    }

    private static double[] on(
            Dataset data, String task, String part, String label, List<Column> labels, int[] rows, int number) {
        Matrix features = new Matrix(data.features());
        Matrix truth = new Matrix(labels);
        return new Errand(
                        task, part, label, features, truth, data.rowCount(), rows, data.weights(), number, unanswered())
                .run();
    }

    private static CompletableFuture<double[]> unanswered() {
        return new CompletableFuture<>();
    }

    private double[] run() {
        Inbox.ofRunningCall().post(this);
        try {
            return answer.get();
        } catch (InterruptedException | ExecutionException e) {
            throw new CancellationException("Stopped.");
        }
    }

    /** Labels that are scored one after another share their features, which then cross to Python once. */
    public boolean sharesFeaturesWith(Errand other) {
        return features.columns() == other.features.columns();
    }

    public void reply(double[] values) {
        answer.complete(values);
    }
}
