package mlfs.bridge;

import com.fasterxml.jackson.core.type.TypeReference;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import mlfs.common.Job;
import mlfs.common.Json;
import mlfs.data.Column;
import mlfs.data.Dataset;
import mlfs.data.Drift;
import mlfs.io.DataFiles;
import mlfs.learning.Evidence;
import mlfs.learning.Explainer;
import mlfs.learning.Model;
import mlfs.learning.PredictionStream;
import mlfs.learning.Predictions;
import mlfs.options.StoredOptions;

/** Answers one question about one set of rows after another. Each call gives {@link Answers}. */
public final class Predicting {
    /**
     * What is wanted of each row.
     *
     * @param form all, predicted, top, reasons or bare
     * @param top for top, how many labels
     * @param labels for reasons, the labels to explain; null for the predicted ones
     */
    record Question(String form, boolean calibrated, int top, int[] labels) {}

    /** Only the part that the question's form asks for is filled. */
    public static final class Answers {
        private final List<double[]> all = new ArrayList<>();
        private final List<Column> some = new ArrayList<>();
        private final List<Map<String, Explainer.Explanation>> reasons = new ArrayList<>();
        private BitSet bare;
        private int rowCount;

        /** By row and label. */
        public double[][] all() {
            return all.toArray(double[][]::new);
        }

        /** A column for each row, with its labels and their values. The top ones come best first. */
        public Matrix some() {
            return new Matrix(some);
        }

        /** By row, whether its answer rests on base rates alone. */
        public boolean[] bare() {
            boolean[] byRow = new boolean[rowCount];
            bare.stream().forEach(row -> byRow[row] = true);
            return byRow;
        }

        public String reasons() {
            return Json.of(reasons);
        }
    }

    private final ReadyModel ready;
    private final Question question;
    private final Inbox inbox = new Inbox();
    private final Job job;
    private PredictionStream stream;

    public Predicting(ReadyModel ready, String question, String options) {
        this.ready = ready;
        this.question = Requests.read(question, new TypeReference<>() {});
        this.job = new Job(OptionTable.parse(options), inbox);
    }

    /** Rows whose columns are matched by name. */
    public Call named(Dataset rows) {
        return answer(() -> ready.byName(rows, job));
    }

    public Call files(String[] files) {
        Model model = ready.model();
        return answer(() -> DataFiles.readUnlabelled(
                Datasets.paths(files), StoredOptions.of(model), model.schema(), model.usedFeatures(), job));
    }

    /** See {@link ReadyModel#byPosition}. */
    public Call cells(Matrix used, int rowCount) {
        return answer(() -> ready.byPosition(used, rowCount));
    }

    private Call answer(Supplier<Dataset> source) {
        return Call.start(job, inbox, () -> {
            if (stream == null) {
                stream = question.calibrated()
                        ? ready.model().stream(job)
                        : ready.model().stream(job).withConfidences();
            }
            Dataset rows = source.get();
            Answers answers = new Answers();
            if (question.form().equals("bare")) {
                answers.bare = new Evidence(ready.model()).baseRatesOnly(rows);
                answers.rowCount = rows.rowCount();
                return answers;
            }
            if (rows.rowCount() >= Drift.FEWEST_ROWS) {
                Drift drift = new Drift(ready.model().provenance().profile(), rows.schema());
                drift.add(rows);
                drift.notice(job);
            }
            Explainer explainer = question.form().equals("reasons") ? new Explainer(ready.model(), rows, job) : null;
            stream.forEachBatch(rows, (batch, first) -> {
                for (int row = 0; row < batch.rowCount(); row++) {
                    add(answers, batch, row, explainer);
                }
            });
            return answers;
        });
    }

    private void add(Answers answers, Predictions batch, int row, Explainer explainer) {
        double[] values = question.calibrated() ? batch.scores(row) : batch.confidences(row);
        int place = answers.rowCount++;
        switch (question.form()) {
            case "all" -> answers.all.add(values);
            case "predicted" -> answers.some.add(valuesOf(batch.predicted(row), values));
            case "top" -> answers.some.add(valuesOf(batch.top(row, question.top()), values));
            default ->
                answers.reasons.add(
                        explainer.explain(place, question.labels() == null ? batch.predicted(row) : question.labels()));
        }
    }

    private static Column valuesOf(int[] labels, double[] values) {
        return new Column(
                labels, IntStream.of(labels).mapToDouble(label -> values[label]).toArray());
    }
}
