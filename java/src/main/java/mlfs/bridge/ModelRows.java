package mlfs.bridge;

import com.fasterxml.jackson.core.type.TypeReference;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import mlfs.data.Dataset;
import mlfs.data.Hierarchy;
import mlfs.data.UnknownTags;
import mlfs.evaluation.Experiments;
import mlfs.io.DataFiles;
import mlfs.learning.Model;
import mlfs.options.StoredOptions;

/** Takes rows in any form, with their labels if any. Each call gives the {@link Dataset} as the model reads it. */
public final class ModelRows {
    private final ReadyModel ready;
    private final Matrix labels;
    private final List<String> otherTags;
    private final String options;

    /**
     * @param labels a column for each of the model's labels, and then for each of the other tags; null for none
     * @param otherTags a JSON list
     */
    public ModelRows(ReadyModel ready, Matrix labels, String otherTags, String options) {
        this.ready = ready;
        this.labels = labels;
        this.otherTags = Requests.read(otherTags, new TypeReference<>() {});
        this.options = options;
    }

    public Call named(Dataset rows) {
        return Call.start(options, (given, job) -> {
            if (labels != null) {
                Experiments.noticeIfTrainedOn(ready.model(), withKnownLabels(rows), job);
            }
            return labelled(ready.byName(rows, job));
        });
    }

    public Call cells(Matrix used, int rowCount) {
        return Call.start(options, (given, job) -> labelled(ready.byPosition(used, rowCount)));
    }

    /** {@code labelled} says whether the files' labels are read. */
    public Call files(String[] files, boolean labelled) {
        Model model = ready.model();
        List<Path> paths = Datasets.paths(files);
        return Call.start(
                options,
                (given, job) -> labelled
                        ? Experiments.rowsFor(model, paths, given, job)
                        : DataFiles.readUnlabelled(
                                paths, StoredOptions.of(model), model.schema(), model.usedFeatures(), job));
    }

    private Dataset withKnownLabels(Dataset rows) {
        Hierarchy known = ready.model().schema().labels();
        return rows.withLabels(known, labels.columns().subList(0, known.size()));
    }

    private Dataset labelled(Dataset rows) {
        if (labels == null) {
            return rows;
        }
        List<String> names = Stream.concat(rows.hierarchy().names().stream(), otherTags.stream())
                .toList();
        Dataset known = withKnownLabels(rows);
        return otherTags.isEmpty() ? known : UnknownTags.with(known, Hierarchy.flat(names), labels.columns());
    }
}
