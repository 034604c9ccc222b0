package mlfs.cli;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import mlfs.common.Job;
import mlfs.common.Option;
import mlfs.common.Options;
import mlfs.data.Dataset;
import mlfs.evaluation.EvaluateOptions;
import mlfs.evaluation.Experiments;
import mlfs.evaluation.decision.DecideOptions;
import mlfs.evaluation.decision.DecidedModel;
import mlfs.io.ReadOptions;
import mlfs.io.model.ModelFile;
import mlfs.learning.Model;

/** {@code decide}: saves a model with other thresholds, or another rule. */
final class DecideCommand implements Command {
    private static final Option<String> OUT =
            Option.text("out", "FILE", null, "Where to save the changed model. It may be the model's own file.");

    @Override
    public String name() {
        return "decide";
    }

    @Override
    public String summary() {
        return "Change how a saved model decides, without training again.";
    }

    @Override
    public Operand operand() {
        return new Operand("MODEL", "A model that train saved.", false);
    }

    @Override
    public List<Option<?>> options() {
        return Command.join(
                DecideOptions.ALL, List.of(EvaluateOptions.VALIDATION, OUT, ReadOptions.ENCODING, SavedModel.TRUST));
    }

    @Override
    public void run(List<Path> files, Options options, Job job, Output output) {
        List<Path> validation =
                options.all(EvaluateOptions.VALIDATION).stream().map(Path::of).toList();
        DecideOptions.check(options, !validation.isEmpty());
        Path file = options.has(OUT) ? Destination.checked(options.get(OUT), List.of(), options) : null;
        Model model = SavedModel.open(files.get(0), options);
        Dataset rows = validation.isEmpty() ? null : Experiments.rowsFor(model, validation, options, job);
        DecidedModel decided = DecidedModel.apply(model, options, rows, job);
        if (file == null) {
            job.notice("Nothing is saved. Add --out FILE to keep the changed model.");
        } else {
            ModelFile.save(decided.model(), file);
        }
        if (output.format() == Output.Format.JSON) {
            output.json(Map.of("labels", decided.labels()));
        } else {
            print(decided, options, output);
            if (file != null) {
                output.say("\nSaved " + file + ".");
            }
        }
    }

    private static void print(DecidedModel decided, Options options, Output output) {
        List<String> header = List.of("label", "threshold", "precision", "recall", "predicted", "held");
        int shown = options.has(DecideOptions.PRECISION) ? 6 : options.has(EvaluateOptions.VALIDATION) ? 5 : 2;
        output.columns(
                header.subList(0, shown),
                header,
                decided.labels().stream()
                        .<List<?>>map(one -> Arrays.asList(
                                one.label(),
                                one.threshold(),
                                one.precision(),
                                one.recall(),
                                one.predicted(),
                                one.held()))
                        .toList());
    }
}
