package mlfs.cli;

import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import mlfs.common.InputException;
import mlfs.common.Job;
import mlfs.common.Option;
import mlfs.common.Options;
import mlfs.data.Dataset;
import mlfs.evaluation.EvaluateOptions;
import mlfs.evaluation.Evaluation;
import mlfs.evaluation.PredictionFile;
import mlfs.evaluation.TestedBatch;
import mlfs.evaluation.page.EvaluationPage;
import mlfs.evaluation.review.SuspectLabels;
import mlfs.io.PredictionTable;
import mlfs.io.ReadOptions;
import mlfs.io.WholeFile;

/** The files that {@code evaluate} can write beside its measures. */
final class EvaluationFiles {
    static final Option<String> PREDICTIONS = Option.text(
            "predictions",
            "FILE",
            null,
            "Write each row's predicted labels as CSV, from the fold that tested it;"
                    + " for two models, the rows whose tags change.");
    private static final Option<Boolean> PROBABILITIES =
            Option.flag("probabilities", "With --predictions, write probabilities instead of 0 and 1.");
    private static final Option<Boolean> TAGS =
            Option.flag("tags", "With --predictions, write one column of label names.");
    private static final Option<Boolean> SHOW_FOLD =
            Option.flag("show-fold", "With --predictions, add a column with each row's fold.");
    private static final Option<String> REPORT = Option.text(
            "report",
            "FILE",
            null,
            "Write an HTML page with each label's precision-recall curve, features and worst errors, and from"
                    + " cross-validation the rows most likely mislabelled.");
    private static final Option<String> MISLABELLED =
            Option.text("mislabelled", "FILE", null, "Write the rows most likely mislabelled, as CSV or JSON lines.");

    static final List<Option<?>> OPTIONS =
            List.of(PREDICTIONS, PROBABILITIES, EvaluateOptions.CONFIDENCES, TAGS, SHOW_FOLD, REPORT, MISLABELLED);

    private final Options options;
    private final Path predictions;
    private final Path report;
    private final ReviewFile mislabelled;

    /** Fails before any long work if the files cannot be written, or would replace one of the inputs. */
    EvaluationFiles(List<Path> inputs, Options options) {
        for (Option<Boolean> detail : List.of(PROBABILITIES, EvaluateOptions.CONFIDENCES, TAGS, SHOW_FOLD)) {
            if (options.get(detail) && !options.has(PREDICTIONS)) {
                throw new InputException(detail + " shapes the file of predictions. Add --predictions FILE.");
            }
        }
        for (Option<String> file : List.of(PREDICTIONS, REPORT, MISLABELLED)) {
            if (options.has(file)
                    && options.has(ReadOptions.SAMPLE)
                    && !options.has(ReadOptions.ID)
                    && !options.has(EvaluateOptions.TEST)) {
                throw new InputException("With --sample, " + file + " would not say which rows it holds."
                        + " Add --id COLUMN, or first save the sample with mlfs convert.");
            }
        }
        this.options = options;
        predictions = options.has(PREDICTIONS) ? Destination.checked(options.get(PREDICTIONS), inputs, options) : null;
        report = options.has(REPORT)
                ? Destination.checked(options.get(REPORT), EvaluationPage.KIND, inputs, options)
                : null;
        mislabelled = options.has(MISLABELLED)
                ? ReviewFile.checked(
                        options.get(MISLABELLED), "a table of suspect rows", SuspectLabels.SUSPICION, inputs, options)
                : null;
        List<Option<String>> given =
                Stream.of(REPORT, PREDICTIONS, MISLABELLED).filter(options::has).toList();
        for (int one = 0; one < given.size(); one++) {
            for (Option<String> other : given.subList(one + 1, given.size())) {
                if (WholeFile.isSame(Path.of(options.get(given.get(one))), Path.of(options.get(other)))) {
                    throw new InputException(
                            given.get(one) + " and " + other + " name the same file. Give each its own.");
                }
            }
        }
    }

    /** Runs an evaluation of these rows with the listener that it needs, and writes the files. */
    Evaluation during(
            Function<Consumer<TestedBatch>, Evaluation> run, Dataset rows, IntFunction<String> foldNames, Job job) {
        EvaluationPage page = report == null ? null : new EvaluationPage(rows);
        SuspectLabels suspects = mislabelled == null ? null : new SuspectLabels(rows);
        try (PredictionFile table = predictions == null ? null : openTable(rows, foldNames)) {
            Evaluation evaluation = run.apply(batch -> Stream.of(table, page, suspects)
                    .filter(Objects::nonNull)
                    .forEach(listener -> listener.accept(batch)));
            if (table != null) {
                table.save();
            }
            if (page != null) {
                page.save(report, evaluation, job);
            }
            if (suspects != null) {
                mislabelled.write(suspects.table(options));
            }
            return evaluation;
        }
    }

    private PredictionFile openTable(Dataset rows, IntFunction<String> foldNames) {
        boolean confidences = options.get(EvaluateOptions.CONFIDENCES);
        PredictionTable table = new PredictionTable(
                rows.hierarchy(),
                null,
                PredictionTable.Cells.of(options.get(TAGS), confidences || options.get(PROBABILITIES)),
                0,
                confidences ? PredictionTable.Numbers.CONFIDENCE : PredictionTable.Numbers.PROBABILITY);
        return new PredictionFile(
                predictions, rows, table, options.get(ReadOptions.ID), options.get(SHOW_FOLD) ? foldNames : null);
    }
}
