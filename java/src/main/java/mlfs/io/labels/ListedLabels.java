package mlfs.io.labels;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import mlfs.common.InputException;
import mlfs.common.Spelling;
import mlfs.data.Column;
import mlfs.data.Hierarchy;
import mlfs.data.Labels;
import mlfs.data.RowSets;
import mlfs.io.source.Wording;

/**
 * Labels that each row lists by name, so that a label which a row does not list is 0.
 *
 * @param positives for each label the rows that list it
 * @param unknownRows the rows whose whole list is missing
 */
public record ListedLabels(Hierarchy hierarchy, List<Column> positives, int[] unknownRows) {
    /** The labels with the rows that name them, and with those of the labels below them. */
    static ListedLabels of(Hierarchy hierarchy, Map<String, Column.Builder> byName, int[] unknownRows) {
        List<Column> named = hierarchy.names().stream()
                .map(name -> byName.containsKey(name) ? byName.get(name).build() : Column.EMPTY)
                .toList();
        return new ListedLabels(hierarchy, Labels.withAncestors(hierarchy, named), unknownRows);
    }

    public List<Column> columns() {
        if (unknownRows.length == 0) {
            return positives;
        }
        // Rows to predict on are all unknown. One shared column keeps them from costing rows times labels.
        Column unknown = withUnknownRows(Column.EMPTY);
        return positives.stream()
                .map(label -> label.size() == 0 ? unknown : withUnknownRows(label))
                .toList();
    }

    private Column withUnknownRows(Column label) {
        Column.Builder column = new Column.Builder();
        for (int row : RowSets.union(label.rows(), unknownRows)) {
            column.add(row, label.at(row) == 0 ? Double.NaN : label.at(row));
        }
        return column.build();
    }

    /** The labels of a file, which must declare every label that a row lists. */
    public ListedLabels declaredBy(Path file, Hierarchy declared, IntFunction<String> places) {
        int label = firstOutside(declared);
        if (label >= 0) {
            throw new InputException(places.apply(positives.get(label).presentRows()[0]) + ": " + file
                    + " does not declare the label " + Wording.quoted(hierarchy.name(label))
                    + ". Name the labels there as the rows do."
                    + Spelling.suggestion(hierarchy.name(label), declared.names()));
        }
        return within(declared);
    }

    /** The labels of a model, and after them the {@link mlfs.data.UnknownTags} that rows list. */
    public ListedLabels knownTo(Hierarchy trained) {
        if (firstOutside(trained) < 0) {
            return within(trained);
        }
        Set<String> names = new LinkedHashSet<>(trained.names());
        names.addAll(hierarchy.names());
        return within(Hierarchy.flat(List.copyOf(names)));
    }

    private int firstOutside(Hierarchy other) {
        Set<String> known = new HashSet<>(other.names());
        for (int label = 0; label < hierarchy.size(); label++) {
            if (positives.get(label).presentRows().length > 0 && !known.contains(hierarchy.name(label))) {
                return label;
            }
        }
        return -1;
    }

    private ListedLabels within(Hierarchy other) {
        Map<String, Column> byName = new HashMap<>();
        for (int label = 0; label < hierarchy.size(); label++) {
            byName.put(hierarchy.name(label), positives.get(label));
        }
        List<Column> columns = other.names().stream()
                .map(name -> byName.getOrDefault(name, Column.EMPTY))
                .toList();
        return new ListedLabels(other, columns, unknownRows);
    }
}
