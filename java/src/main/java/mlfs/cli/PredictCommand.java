package mlfs.cli;

import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import mlfs.common.InputException;
import mlfs.common.Job;
import mlfs.common.Option;
import mlfs.common.Options;
import mlfs.io.FileKind;
import mlfs.io.PredictionsKind;
import mlfs.io.ReadOptions;
import mlfs.io.WholeFile;
import mlfs.learning.Model;

/** {@code predict}: labels for new rows, as CSV or JSON lines. It holds one chunk of rows at a time. */
final class PredictCommand implements Command {
    private static final Option<String> MODEL = Option.text("model", "FILE", null, "A model that train saved.");
    private static final Option<String> OUT = Option.text(
            "out", "FILE", null, "Write to this file, as JSON lines if it ends in .jsonl, .ndjson or .json.");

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
                List.of(OUT, ReadOptions.ID),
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
                : options.get(OUT).matches("(?i).*\\.(jsonl|ndjson|json)");
        PredictionLines lines = new PredictionLines(model, options, json, job);
        if (!options.has(OUT) || options.get(OUT).equals("-")) {
            lines.write(files, output::writer);
            return;
        }
        List<Path> inputs = new ArrayList<>(files);
        inputs.add(modelFile);
        FileKind kind = PredictionsKind.of(model.schema(), options.get(ReadOptions.ID));
        WholeFile.write(Destination.checked(options.get(OUT), inputs, options), kind, bytes -> {
            Writer writer = new OutputStreamWriter(bytes, StandardCharsets.UTF_8);
            try {
                lines.write(files, () -> writer);
            } catch (UncheckedIOException e) {
                throw e.getCause();
            }
        });
    }
}
