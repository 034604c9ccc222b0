package mlfs.io.labels;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import mlfs.common.Options;
import mlfs.data.Column;
import mlfs.data.Hierarchy;
import mlfs.data.MissingWords;
import mlfs.io.ReadOptions;
import mlfs.io.source.InputLimit;
import mlfs.io.table.RawTable;

/** The columns of {@code --label-values}, in which each value is a label, named as {@code food=good}. */
final class ValueLabels {
    private ValueLabels() {}

    /** An empty cell has none of its column's labels. A {@code known} label is unknown wherever its column is. */
    static ListedLabels read(RawTable table, List<Integer> columns, Set<String> known, Path file, Options options) {
        List<String> names = new ArrayList<>();
        List<Column> labels = new ArrayList<>();
        for (int column : columns) {
            String prefix = table.fields().get(column).name() + "=";
            Map<String, Column.Builder> byName = new TreeMap<>();
            known.stream()
                    .filter(name -> name.startsWith(prefix))
                    .forEach(name -> byName.put(name, new Column.Builder()));
            IntStream.Builder unknownRows = IntStream.builder();
            table.texts()[column].forEachRow((row, value) -> {
                if (isUnknown(value, options)) {
                    unknownRows.add(row);
                } else if (!value.isEmpty()) {
                    byName.computeIfAbsent(prefix + value, key -> new Column.Builder())
                            .add(row, 1);
                    InputLimit.LABELS.check((long) names.size() + byName.size(), file);
                }
            });
            names.addAll(byName.keySet());
            Hierarchy own = Hierarchy.flat(List.copyOf(byName.keySet()));
            labels.addAll(
                    ListedLabels.of(own, byName, unknownRows.build().toArray()).columns());
        }
        return new ListedLabels(Hierarchy.flat(names), labels, new int[0]);
    }

    private static boolean isUnknown(String value, Options options) {
        return value.isEmpty()
                ? LabelColumns.emptyIsUnknown(options)
                : MissingWords.isCertain(value)
                        || options.all(ReadOptions.UNKNOWN_LABEL).contains(value);
    }
}
