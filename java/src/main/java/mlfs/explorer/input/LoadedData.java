package mlfs.explorer.input;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import mlfs.common.InputException;
import mlfs.common.Job;
import mlfs.common.Options;
import mlfs.data.Column;
import mlfs.data.Dataset;
import mlfs.data.Hierarchy;
import mlfs.io.DataFiles;
import weka.core.Instances;

/**
 * A dataset, with the way in which a command line gets the same one.
 *
 * @param options those that it was read with, and a {@code --labels} where {@code files} need one
 * @param files empty while no file is known to hold this data
 * @param unsaved what the Preprocess tab held, while {@code files} is empty; otherwise null
 */
public record LoadedData(String name, Dataset data, Options options, List<Path> files, Instances unsaved) {

    /** This data as held by the file, or unchanged if reading the file gives anything else. */
    LoadedData foundIn(Path file, Job job) {
        try {
            Dataset read = DataFiles.read(List.of(file), options, job);
            return holdsTheSame(read) ? new LoadedData(name, data, options, List.of(file), null) : this;
        } catch (InputException e) {
            return this;
        }
    }

    /** Saves what the Preprocess tab held, so that a command can name it. */
    public LoadedData savedAs(Path file, Job job) {
        PreprocessSource.save(unsaved, file, job);
        LoadedData saved = foundIn(file, job);
        if (saved.files().isEmpty()) {
            throw new InputException(file + " is saved, but does not read back as this run's data, so a command would"
                    + " give other figures. Give the file a name that ends in .arff, and leave the labels' XML"
                    + " file as it was.");
        }
        return saved;
    }

    private boolean holdsTheSame(Dataset other) {
        return data.rowCount() == other.rowCount()
                && data.schema().features().equals(other.schema().features())
                && data.hierarchy().names().equals(other.hierarchy().names())
                && data.hierarchy().parentsByChild().equals(other.hierarchy().parentsByChild())
                && Arrays.equals(data.weights(), other.weights())
                && same(data.features(), other.features())
                && same(data.labels(), other.labels());
    }

    private static boolean same(List<Column> ours, List<Column> theirs) {
        return IntStream.range(0, ours.size())
                .allMatch(i -> Arrays.equals(ours.get(i).rows(), theirs.get(i).rows())
                        && Arrays.equals(ours.get(i).values(), theirs.get(i).values()));
    }

    /** Such as "1,702 rows, 1,001 features, 53 labels". */
    public String shape() {
        Hierarchy labels = data.hierarchy();
        return counted(data.rowCount(), "row") + ", " + counted(data.featureCount(), "feature") + ", "
                + counted(labels.size(), "label")
                + (labels.isFlat() ? "" : labels.isTree() ? " in a tree" : " in a DAG");
    }

    private static String counted(int count, String noun) {
        return String.format(Locale.ROOT, "%,d %s%s", count, noun, count == 1 ? "" : "s");
    }

    /** A start for the names of files that are saved from this data. */
    public String stem() {
        return stem(data.name());
    }

    public static String stem(String name) {
        return name.replaceFirst("(?s)(-weka\\.|[^\\w.-]).*", "").replaceFirst("^$", "data");
    }
}
