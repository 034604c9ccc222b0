package mlfs.cli;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import mlfs.common.Job;
import mlfs.common.Option;
import mlfs.common.Options;
import mlfs.data.Dataset;
import mlfs.evaluation.EvaluateOptions;
import mlfs.evaluation.Experiments;
import mlfs.evaluation.decision.DecideOptions;
import mlfs.evaluation.decision.DecidedModel;
import mlfs.evaluation.decision.DecidedModel.LabelEffect;
import mlfs.evaluation.decision.LabelShare;
import mlfs.io.ReadOptions;
import mlfs.io.model.ModelFile;
import mlfs.learning.Disclosure;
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
                DecideOptions.ALL,
                List.of(EvaluateOptions.VALIDATION, OUT, SavedModel.TRUST),
                // A model that was fitted in Python does not know how a file holds its labels.
                ReadOptions.LABEL_LISTS,
                List.of(
                        ReadOptions.TAG_SEPARATOR,
                        ReadOptions.PATH_SEPARATOR,
                        ReadOptions.ADD_ANCESTORS,
                        ReadOptions.ENCODING));
    }

    @Override
    public void run(List<Path> files, Options options, Job job, Output output) {
        List<Path> validation =
                options.all(EvaluateOptions.VALIDATION).stream().map(Path::of).toList();
        DecideOptions.check(options, !validation.isEmpty());
        Path file = options.has(OUT) ? Destination.checked(options.get(OUT), ModelFile.KIND, List.of(), options) : null;
        Model model = SavedModel.open(files.get(0), options);
        Dataset rows = validation.isEmpty() ? null : Experiments.rowsFor(model, validation, options, job);
        DecidedModel decided = DecidedModel.apply(model, options, rows, job);
        if (file == null) {
            job.notice("Nothing is saved. Add --out FILE to keep the changed model.");
        } else {
            ModelFile.save(decided.model(), file);
            Disclosure.notice(decided.model(), job);
        }
        if (output.format() == Output.Format.JSON) {
            output.json(Map.of("labels", decided.labels()));
        } else {
            print(decided, options, output);
            if (file != null) {
                output.say("Saved " + file + ".");
            }
        }
    }

    private static void print(DecidedModel decided, Options options, Output output) {
        boolean forPeople = output.format() == Output.Format.TABLE;
        if (forPeople && options.has(DecideOptions.TOP) && !options.has(EvaluateOptions.VALIDATION)) {
            output.say("Every row now gets its top " + options.get(DecideOptions.TOP) + ", whatever the thresholds.");
            return;
        }
        List<LabelEffect> labels = decided.labels();
        List<String> header = List.of("label", "threshold", "precision", "recall", "predicted", "held");
        int shown = options.has(DecideOptions.PRECISION) ? 6 : options.has(EvaluateOptions.VALIDATION) ? 5 : 2;
        output.columns(
                header.subList(0, shown),
                header,
                (forPeople ? shown(labels, options) : labels)
                        .stream()
                                .<List<?>>map(one -> Arrays.asList(
                                        one.label(),
                                        one.threshold(),
                                        one.precision(),
                                        one.recall(),
                                        one.predicted(),
                                        one.held()))
                                .toList());
        ModelDescription.sayIfCut(labels.size(), output);
        output.say("");
    }

    /** Where not all fit, the labels that the options name come first. */
    private static List<LabelEffect> shown(List<LabelEffect> labels, Options options) {
        int count = ModelDescription.shown(labels.size());
        Set<String> named = Stream.of(DecideOptions.THRESHOLD, DecideOptions.PRECISION)
                .flatMap(option -> options.all(option).stream())
                .map(LabelShare::label)
                .collect(Collectors.toSet());
        return labels.stream()
                .sorted(Comparator.comparing(one -> count < labels.size() && !named.contains(one.label())))
                .limit(count)
                .toList();
    }
}
