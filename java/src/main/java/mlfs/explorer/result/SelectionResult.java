package mlfs.explorer.result;

import java.util.List;
import java.util.Objects;
import mlfs.common.Job;
import mlfs.common.Option;
import mlfs.common.Options;
import mlfs.data.Hierarchy;
import mlfs.evaluation.EvaluateOptions;
import mlfs.evaluation.FeatureLists;
import mlfs.explorer.input.LoadedData;
import mlfs.learning.Model;

/** What pressing Select gives: the lists of the command {@code select}, with no model and nothing measured. */
public record SelectionResult(LoadedData loaded, FeatureLists lists, List<String> notices) implements Result {
    public static SelectionResult of(LoadedData loaded, Job job) {
        Options options = loaded.options();
        for (Option<?> idle : EvaluateOptions.ALL) {
            options = options.withTexts(idle, List.of());
        }
        return new SelectionResult(loaded, FeatureLists.of(loaded.data(), options, false, job), List.of());
    }

    @Override
    public String title() {
        return lists.kind() == FeatureLists.Kind.EVIDENCE ? "evidence" : "selection";
    }

    @Override
    public String text() {
        OutputText text = new OutputText().heading("Features of " + loaded.name());
        lists.text().forEach(text::add);
        return text.notices(notices)
                .command(Objects.requireNonNullElse(command(), "A command needs the data in a file."))
                .toString();
    }

    @Override
    public String stem() {
        return loaded.stem();
    }

    @Override
    public Options options() {
        return lists.options();
    }

    @Override
    public Hierarchy labels() {
        return loaded.data().hierarchy();
    }

    @Override
    public TestedRows tested() {
        return null;
    }

    @Override
    public boolean hasModel() {
        return false;
    }

    @Override
    public Model model(Job job) {
        throw new IllegalStateException("A selection has no model.");
    }

    @Override
    public String command() {
        return loaded.files().isEmpty() ? null : CommandLine.of("select", loaded.files(), options());
    }

    @Override
    public SelectionResult withNotices(List<String> given) {
        return new SelectionResult(loaded, lists, given);
    }
}
