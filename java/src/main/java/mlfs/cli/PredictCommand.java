package mlfs.cli;

import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import mlfs.common.InputException;
import mlfs.common.Job;
import mlfs.common.Option;
import mlfs.common.Options;
import mlfs.evaluation.review.DoubtfulRows;
import mlfs.io.DataFiles;
import mlfs.io.FileKind;
import mlfs.io.PredictionsKind;
import mlfs.io.ReadOptions;
import mlfs.io.WholeFile;
import mlfs.learning.Model;
import mlfs.options.StoredOptions;

/** {@code predict}: labels for new rows, as CSV or JSON lines. It holds one chunk of rows at a time. */
final class PredictCommand implements Command {
    private static final Option<String> MODEL = Option.text("model", "FILE", null, "A model that train saved.");
    private static final Option<String> OUT = Option.text(
            "out", "FILE", null, "Write to this file, as JSON lines if it ends in .jsonl, .ndjson or .json.");
    private static final Option<Integer> TO_LABEL = Option.integer(
            "to-label", "N", null, 1, "Print instead the N rows most worth labelling next, with the model's tags.");

    /** Somebody may have corrected an earlier table where it lies. */
    private static final FileKind ROWS_TO_LABEL = new FileKind("what may be replaced by rows to label", file -> false);

    @Override
    public String name() {
        return "predict";
    }

    @Override
    public String summary() {
        return "Predict the labels of new rows with a saved model, as CSV or JSON lines.";
    }

    @Override
    public List<Option<?>> options() {
        return Command.join(
                List.of(MODEL),
                PredictionLines.OPTIONS,
                List.of(TO_LABEL, OUT, ReadOptions.ID),
                List.of(ReadOptions.WHERE, ReadOptions.DELIMITER, ReadOptions.SKIP_ROWS),
                List.of(ReadOptions.INPUT_FORMAT, ReadOptions.NO_HEADER, ReadOptions.SHEET, ReadOptions.ENCODING),
                List.of(SavedModel.TRUST));
    }

    @Override
    public List<Option<?>> usual() {
        return List.of(MODEL, OUT, ReadOptions.ID);
    }

    @Override
    public void run(List<Path> files, Options options, Job job, Output output) {
        if (!options.has(MODEL)) {
            throw new InputException("predict needs a model. Add --model FILE, with a file that train saved.");
        }
        Path modelFile = Path.of(options.get(MODEL));
        Model model = SavedModel.open(modelFile, options);
        boolean json = options.has(Output.FORMAT) || !options.has(OUT)
                ? output.format() == Output.Format.JSON
                : ReviewFile.isJson(options.get(OUT));
        Consumer<Supplier<Writer>> answer;
        if (options.has(TO_LABEL)) {
            answer = out -> writeDoubtful(files, model, options, json, out, job);
        } else {
            PredictionLines lines = new PredictionLines(model, options, json, job);
            answer = out -> lines.write(files, out);
        }
        if (!options.has(OUT) || options.get(OUT).equals("-")) {
            answer.accept(output::writer);
            return;
        }
        List<Path> inputs = new ArrayList<>(files);
        inputs.add(modelFile);
        FileKind kind =
                options.has(TO_LABEL) ? ROWS_TO_LABEL : PredictionsKind.of(model.schema(), options.get(ReadOptions.ID));
        WholeFile.write(Destination.checked(options.get(OUT), inputs, options), kind, bytes -> {
            Writer writer = new OutputStreamWriter(bytes, StandardCharsets.UTF_8);
            try {
                answer.accept(() -> writer);
            } catch (UncheckedIOException e) {
                throw e.getCause();
            }
        });
    }

    private static void writeDoubtful(
            List<Path> files, Model model, Options options, boolean json, Supplier<Writer> out, Job job) {
        PredictionLines.OPTIONS.stream().filter(options::has).findFirst().ifPresent(option -> {
            throw new InputException(
                    option + " shapes predictions, which " + TO_LABEL + " replaces. Drop one of the two.");
        });
        Options reading = StoredOptions.of(model).with(options);
        DoubtfulRows doubtful = new DoubtfulRows(model, reading, options.get(TO_LABEL), job);
        DataFiles.streamUnlabelled(files, reading, model.schema(), model.usedFeatures(), job, doubtful::add);
        try {
            out.get().append(doubtful.table(false).text(json)).flush();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
