package mlfs.io.labels;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.IntStream;
import mlfs.common.InputException;
import mlfs.common.Options;
import mlfs.data.Column;
import mlfs.data.Hierarchy;
import mlfs.data.MissingWords;
import mlfs.io.ReadOptions;
import mlfs.io.source.InputLimit;
import mlfs.io.source.Wording;
import mlfs.io.table.RawTable;

/** The columns of {@code --label-levels}, which spell one path down a tree. A label is named by its whole path. */
final class LevelLabels {
    private LevelLabels() {}

    static ListedLabels read(RawTable table, List<Integer> columns, Path file, Options options) {
        String separator = Objects.toString(options.get(ReadOptions.PATH_SEPARATOR), "/");
        Map<String, Column.Builder> byPath = new TreeMap<>();
        Map<String, List<String>> parents = new HashMap<>();
        IntStream.Builder unknownRows = IntStream.builder();
        for (int row = 0; row < table.rowCount(); row++) {
            String path = null;
            String endedAt = null;
            for (int column : columns) {
                String step = table.texts()[column].get(row);
                String name = table.fields().get(column).name();
                if (MissingWords.isAny(step)
                        || options.all(ReadOptions.UNKNOWN_LABEL).contains(step)) {
                    if (path == null && endedAt == null && (!step.isEmpty() || LabelColumns.emptyIsUnknown(options))) {
                        unknownRows.add(row);
                    }
                    endedAt = endedAt == null ? name : endedAt;
                } else if (endedAt != null) {
                    throw new InputException(table.places().apply(row) + ": " + Wording.quoted(name) + " has "
                                    + Wording.quoted(step) + ", but the level " + Wording.quoted(endedAt)
                                    + " above it is empty. Fill it in, and give the columns from the top level down.")
                            .about(ReadOptions.LABEL_LEVELS);
                } else {
                    List<String> parent = path == null ? List.of() : List.of(path);
                    path = path == null ? step : path + separator + step;
                    if (!parents.computeIfAbsent(path, key -> parent).equals(parent)) {
                        throw new InputException(table.places().apply(row) + ": two paths would be named "
                                        + Wording.quoted(path) + ". Give " + ReadOptions.PATH_SEPARATOR
                                        + " a character that no cell holds.")
                                .about(ReadOptions.PATH_SEPARATOR);
                    }
                    byPath.computeIfAbsent(path, key -> new Column.Builder()).add(row, 1);
                    InputLimit.LABELS.check(byPath.size(), file);
                }
            }
        }
        Hierarchy hierarchy = Hierarchies.checked(file, List.copyOf(byPath.keySet()), parents);
        return ListedLabels.of(hierarchy, byPath, unknownRows.build().toArray());
    }
}
