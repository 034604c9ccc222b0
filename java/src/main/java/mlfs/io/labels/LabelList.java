package mlfs.io.labels;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import mlfs.common.InputException;
import mlfs.common.Job;
import mlfs.common.Option;
import mlfs.common.Options;
import mlfs.io.ReadOptions;
import mlfs.io.source.Wording;
import mlfs.io.table.RawTable;
import mlfs.io.table.TableHeader;

/**
 * The columns in which rows name their labels, where labels have no column each.
 *
 * @param option the option that named the columns, which says how they are read; null for Clus's attribute
 */
public record LabelList(Option<String> option, List<Integer> columns) {
    /** In a file to train on. Empty if each label has a column. */
    public static Optional<LabelList> required(TableHeader header, Options options) {
        List<Option<String>> given =
                ReadOptions.LABEL_LISTS.stream().filter(options::has).toList();
        if (header.hierarchical() != TableHeader.ABSENT) {
            if (options.has(ReadOptions.LABELS) || !given.isEmpty()) {
                throw new InputException(header.file() + " has its labels in a hierarchical attribute. Leave out"
                                + " --labels and --label-list.")
                        .about(ReadOptions.LABELS, ReadOptions.LABEL_LIST);
            }
            // A faulty declaration is refused before any row is read.
            ClusLabels.hierarchy(header.fields().get(header.hierarchical()).values(), header.file());
            return Optional.of(new LabelList(null, List.of(header.hierarchical())));
        }
        if (given.isEmpty()) {
            return Optional.empty();
        }
        Option<String> option = given.get(0);
        if (given.size() > 1) {
            throw clash(given.get(1), option, "");
        }
        List<Integer> columns = header.requireAll(options.all(option), option);
        if (options.has(ReadOptions.LABELS)
                && LabelDeclaration.namedFile(options).isEmpty()) {
            List<Integer> same = found(header, options.all(ReadOptions.LABELS));
            if (!Set.copyOf(same).equals(Set.copyOf(columns))) {
                throw clash(
                        ReadOptions.LABELS,
                        option,
                        " Only a file that holds their hierarchy can go with " + option + ", and "
                                + Wording.quoted(options.get(ReadOptions.LABELS)) + " is no file.");
            }
        }
        return Optional.of(new LabelList(option, columns));
    }

    private static InputException clash(Option<?> first, Option<?> second, String more) {
        return new InputException(first + " and " + second + " both say where the labels are. Give one of them." + more)
                .about(first, second);
    }

    /** In new rows, which may lack their labels, or some of the columns of their tags. */
    public static Optional<LabelList> ifPresent(TableHeader header, Options options) {
        if (header.hierarchical() != TableHeader.ABSENT) {
            return Optional.of(new LabelList(null, List.of(header.hierarchical())));
        }
        return ReadOptions.LABEL_LISTS.stream()
                .filter(option -> !found(header, options.all(option)).isEmpty())
                .findFirst()
                .map(option -> new LabelList(
                        option,
                        option == ReadOptions.LABEL_LIST
                                ? found(header, options.all(option))
                                : header.requireAll(options.all(option), option)));
    }

    private static List<Integer> found(TableHeader header, List<String> typed) {
        return typed.stream()
                .map(header::findAll)
                .flatMap(List::stream)
                .distinct()
                .toList();
    }

    /** {@code known} are the labels of the training data, if these are new rows, or those that a file declares. */
    public ListedLabels read(RawTable table, Set<String> known, Path file, Options options, Job job) {
        if (option == null) {
            return ClusLabels.read(table, columns.get(0), known, file, job);
        }
        if (option == ReadOptions.LABEL_LEVELS) {
            return LevelLabels.read(table, columns, file, options);
        }
        return option == ReadOptions.LABEL_VALUES
                ? ValueLabels.read(table, columns, known, file, options)
                : new TagLabels(table, columns, file, options, job).read(known);
    }
}
