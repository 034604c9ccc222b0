package mlfs.evaluation;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import mlfs.common.InputException;
import mlfs.common.Job;
import mlfs.common.Option;
import mlfs.common.Options;
import mlfs.common.Spelling;
import mlfs.data.Alignment;
import mlfs.data.Copies;
import mlfs.data.DataDigest;
import mlfs.data.Dataset;
import mlfs.data.Split;
import mlfs.data.UnknownTags;
import mlfs.io.DataFiles;
import mlfs.io.ReadOptions;
import mlfs.learning.Model;
import mlfs.options.StoredOptions;

/** Sets up the experiment that the options describe, reading the files that they name. */
public final class Experiments {
    private Experiments() {}

    public static Experiment of(Dataset data, Options options, Job job) {
        EvaluateOptions.check(options);
        return completed(folds(data, options, job), options, job);
    }

    /** As {@link #of}, on the user's own splits. */
    public static Experiment of(Dataset data, List<Split> splits, Options options, Job job) {
        return completed(Experiment.of(data, splits), options, job);
    }

    /** Labelled rows to measure a model on, read as its training rows were unless the options say otherwise. */
    public static Dataset rowsFor(Model model, List<Path> files, Options options, Job job) {
        Options reading = StoredOptions.of(model).with(options);
        Dataset rows = DataFiles.readAs(files, reading, model.schema(), model.usedFeatures(), job);
        Experiment.checkMeasurable(rows);
        noticeUnmeasured(rows, job);
        noticeUnknownTags(rows, job);
        asInTraining(model, files, options, rows).ifPresent(whole -> noticeIfTrainedOn(model, whole, job));
        return rows;
    }

    /** The rows must have all their columns, and the model's labels. */
    public static void noticeIfTrainedOn(Model model, Dataset rows, Job job) {
        if (rows.rowCount() == model.provenance().rows()
                && DataDigest.of(rows).equals(model.provenance().digest())) {
            job.notice("These are the model's own training rows, so the figures say how well it remembers them, and"
                    + " not how it does on new rows. Give rows that it was not trained on.");
        }
    }

    /** The digest covers columns that the model does not read, so files that could match are read as for training. */
    private static Optional<Dataset> asInTraining(Model model, List<Path> files, Options options, Dataset rows) {
        Options training = StoredOptions.all(model).with(options);
        int trained = model.provenance().rows();
        // Training leaves out rows for a sample, and those without weight.
        boolean mayMatch = rows.rowCount() == trained
                || rows.rowCount() > trained && (training.has(ReadOptions.SAMPLE) || rows.weights() != null);
        if (!mayMatch || !files.stream().allMatch(Files::isRegularFile)) {
            return Optional.empty();
        }
        try {
            // A model keeps its labels, and not the option or the file that declared them.
            List<String> labels = rows.hierarchy().names();
            if (!ReadOptions.listsLabels(training)
                    && Set.copyOf(DataFiles.columnNames(files.get(0), training)).containsAll(labels)) {
                training = training.withAll(ReadOptions.LABELS, labels);
            }
            Dataset read = DataFiles.read(files, training, Job.silent());
            Dataset labelled = read.rowCount() == rows.rowCount()
                    ? rows
                    : Alignment.to(model.schema(), new BitSet(), read, Job.silent());
            return Optional.of(read.withLabels(rows.hierarchy(), labelled.labels()));
        } catch (InputException notAsInTraining) {
            return Optional.empty();
        }
    }

    private static Experiment folds(Dataset data, Options options, Job job) {
        if (options.has(EvaluateOptions.TEST)) {
            return Experiment.holdOut(data, rows(EvaluateOptions.TEST, data, options, job));
        }
        if (options.has(EvaluateOptions.FOLD_FILE)) {
            Path file = Path.of(options.get(EvaluateOptions.FOLD_FILE));
            return Experiment.ofNamedFolds(data, UserFolds.read(file, data.rowCount()), file.toString());
        }
        if (options.has(ReadOptions.FOLD_COLUMN)) {
            String column = options.get(ReadOptions.FOLD_COLUMN);
            if (!data.asides().containsKey(column)) {
                throw new InputException(data.name() + " was not read with '" + column + "' as its column of folds."
                                + " Give " + ReadOptions.FOLD_COLUMN + " when the data is read.")
                        .about(ReadOptions.FOLD_COLUMN);
            }
            return Experiment.ofNamedFolds(data, data.asides().get(column), "Column '" + column + "'");
        }
        return Experiment.crossValidation(data, options, options.get(ReadOptions.GROUPS));
    }

    private static Experiment completed(Experiment experiment, Options options, Job job) {
        noticeUnmeasured(experiment.predicted(), job);
        noticeUnknownTags(experiment.predicted(), job);
        noticeCopies(experiment.testedCopies(), experiment.predicted(), "test", job);
        if (!options.has(EvaluateOptions.VALIDATION)) {
            return experiment;
        }
        Dataset validation = rows(EvaluateOptions.VALIDATION, experiment.data(), options, job);
        noticeUnknownTags(validation, job);
        noticeCopies(Copies.among(experiment.data(), validation).cardinality(), validation, "validation", job);
        return experiment.withValidation(validation);
    }

    private static void noticeCopies(int copies, Dataset rows, String role, Job job) {
        if (copies > 0) {
            job.notice(copies + " of " + rows.rowCount() + " " + role + " rows " + (copies == 1 ? "is" : "are")
                    + " also among the training rows, which flatters the figures."
                    + " Keep the copies of a row on one side.");
        }
    }

    private static void noticeUnknownTags(Dataset rows, Job job) {
        Set<String> tags = UnknownTags.counts(rows).keySet();
        if (!tags.isEmpty()) {
            long having = IntStream.range(0, rows.rowCount())
                    .filter(row -> !UnknownTags.of(rows, row).isEmpty())
                    .count();
            job.notice(having + " of " + rows.rowCount() + " rows of " + rows.name() + " list labels that were not"
                    + " among those of the training data. They count as missed: " + Spelling.some(List.copyOf(tags))
                    + ".");
        }
    }

    private static void noticeUnmeasured(Dataset rows, Job job) {
        List<String> unknown = IntStream.range(0, rows.labelCount())
                .filter(label -> !rows.hasGroundTruth(label))
                .mapToObj(rows.hierarchy()::name)
                .toList();
        if (!unknown.isEmpty()) {
            job.notice("These labels are absent from " + rows.name() + ", or missing in all of its rows, so no measure"
                    + " counts them: " + Spelling.some(unknown) + ". Check the spelling of their columns.");
        }
    }

    private static Dataset rows(Option<String> files, Dataset data, Options options, Job job) {
        BitSet everyFeature = new BitSet();
        everyFeature.set(0, data.featureCount());
        return DataFiles.readAs(
                options.all(files).stream().map(Path::of).toList(), options, data.schema(), everyFeature, job);
    }
}
