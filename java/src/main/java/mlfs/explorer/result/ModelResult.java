package mlfs.explorer.result;

import java.nio.file.Path;
import java.util.List;
import mlfs.common.Job;
import mlfs.common.Option;
import mlfs.common.Options;
import mlfs.data.Dataset;
import mlfs.data.Hierarchy;
import mlfs.evaluation.EvaluateOptions;
import mlfs.evaluation.Evaluation;
import mlfs.evaluation.Experiments;
import mlfs.evaluation.FeatureLists;
import mlfs.evaluation.SelectionReport;
import mlfs.explorer.input.FileSource;
import mlfs.explorer.input.LoadedData;
import mlfs.explorer.view.ResultActions;
import mlfs.io.model.ModelFile;
import mlfs.learning.Model;
import mlfs.options.StoredOptions;
import mlfs.selection.Scope;

/**
 * A finished model: opened from a file, or measured on one.
 *
 * @param options those of the command that measures it, with {@code --model} if it is in a file
 * @param files those that it was measured on, if any
 */
public record ModelResult(
        String name, Model model, Options options, List<Path> files, TestedRows tested, List<String> notices)
        implements Result {
    private static final Option<String> MODEL = Option.text("model", "FILE", null, "");
    private static final Option<Boolean> TRUST = Option.flag("trust", "");

    public static ModelResult open(Path file, boolean trust) {
        Options options = Options.DEFAULTS.with(MODEL, file.toString()).with(TRUST, trust);
        Model model = ModelFile.load(file, trust);
        return new ModelResult(file.getFileName().toString(), model, options, List.of(), null, List.of());
    }

    /** Measures another result's model as {@code evaluate --model} does. */
    public static ModelResult measured(Result source, List<Path> files, Job job) {
        Model model = source.model(job);
        Options options = source.options().only(List.of(MODEL, TRUST, EvaluateOptions.EMPTY_LABELS));
        Dataset rows = Experiments.rowsFor(model, files, options, job);
        TestedRows tested =
                TestedRows.of(rows, (listener, own) -> Evaluation.of(model, rows, options, listener, own), job);
        String name = source instanceof ModelResult earlier ? earlier.name : source.title();
        return new ModelResult(name, model, options, files, tested, List.of());
    }

    @Override
    public String title() {
        return name + (files.isEmpty() ? "" : " on " + FileSource.names(files));
    }

    @Override
    public String text() {
        OutputText text = new OutputText().heading("Model");
        text.add("Model:      " + name);
        text.add("Trained on: " + model.provenance().data() + ", "
                + model.provenance().rows() + " rows");
        text.add("Size:       " + labels().size() + " labels, which read "
                + model.usedFeatures().cardinality() + " features");
        text.add("Options:    " + String.join(" ", StoredOptions.of(model).arguments()));
        if (model.estimate() != null) {
            model.estimate().sentences(model.rule()).forEach(text::add);
        }
        if (tested == null) {
            return text.add("", "\"" + ResultActions.MEASURE + "\" needs rows with known labels.")
                    .add("\"" + ResultActions.PREDICT + "\" labels new rows.")
                    .toString();
        }
        return text.add("Test mode:  " + FileSource.names(files))
                .measures(tested.evaluation())
                .notices(notices)
                .command(command() == null ? "A command needs the model in a file. Save it, and open that." : command())
                .measuresByLabel(tested.evaluation(), labels())
                .toString();
    }

    @Override
    public String stem() {
        return LoadedData.stem(
                tested == null
                        ? name.replaceFirst("\\.mlfs$", "")
                        : tested.rows().name());
    }

    @Override
    public Hierarchy labels() {
        return model.schema().labels();
    }

    @Override
    public FeatureLists lists() {
        List<SelectionReport.Label> labels = SelectionReport.labels(model);
        SelectionReport report = new SelectionReport(
                labels.stream().mapToInt(label -> label.features().size()).max().orElse(0),
                model.schema().features().size(),
                Scope.LOCAL.toString(),
                labels,
                List.of(),
                Double.NaN,
                Double.NaN);
        return new FeatureLists(model.provenance().data(), report, FeatureLists.Kind.MODEL, StoredOptions.of(model));
    }

    @Override
    public Model model(Job job) {
        return model;
    }

    @Override
    public String command() {
        return options.has(MODEL) && tested != null ? CommandLine.of(files, options) : null;
    }

    @Override
    public ModelResult withNotices(List<String> given) {
        return new ModelResult(name, model, options, files, tested, given);
    }
}
