package mlfs.io.labels;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import mlfs.common.InputException;
import mlfs.common.Spelling;
import mlfs.data.Column;
import mlfs.data.Hierarchy;
import mlfs.io.source.Wording;
import mlfs.io.table.RawTable;

/** Clus's hierarchical attribute: a tree declared by full paths, or a DAG declared by parent/child edges. */
public final class ClusLabels {
    private static final String ROOT = "root";

    private ClusLabels() {}

    /** The labels in the order of their declaration. A DAG's artificial root is none of them. */
    public static Hierarchy hierarchy(List<String> declarations, Object source) {
        if (!isDag(declarations)) {
            return Hierarchies.ofPaths(source, declarations, "/");
        }
        Map<String, List<String>> parents = new LinkedHashMap<>();
        for (String edge : declarations) {
            String[] ends = edge.split("/");
            if (ends[1].equals(ROOT)) {
                throw new InputException(source + ": the hierarchy has a cycle, since " + Wording.quoted(edge)
                        + " puts the root under a label. Remove this link.");
            }
            boolean top = ends[0].equals(ROOT);
            if (!top) {
                parents.computeIfAbsent(ends[0], name -> new ArrayList<>());
            }
            parents.computeIfAbsent(ends[1], name -> new ArrayList<>()).addAll(top ? List.of() : List.of(ends[0]));
        }
        return Hierarchies.checked(source, List.copyOf(parents.keySet()), parents);
    }

    private static boolean isDag(List<String> declarations) {
        List<String> edges = declarations.stream()
                .filter(path -> path.matches("[^/]+/[^/]+"))
                .toList();
        return edges.size() == declarations.size() && edges.stream().anyMatch(edge -> edge.startsWith(ROOT + "/"));
    }

    /** Each row's labels and all their ancestors. */
    public static ListedLabels read(RawTable table, int index, Object source) {
        List<String> declarations = table.fields().get(index).values();
        Hierarchy hierarchy = hierarchy(declarations, source);
        Map<String, Column.Builder> byName = new LinkedHashMap<>();
        hierarchy.names().forEach(name -> byName.put(name, new Column.Builder()));
        List<Column.Builder> columns = List.copyOf(byName.values());
        if (isDag(declarations)) {
            // A row may also name the root, which says nothing, or a label by an edge that leads to it.
            byName.put(ROOT, new Column.Builder());
            declarations.forEach(edge -> byName.put(edge, byName.get(edge.split("/")[1])));
        }
        IntStream.Builder unknownRows = IntStream.builder();
        table.texts()[index].forEachUnusual((row, cell) -> {
            if (cell.equals("?")) {
                unknownRows.add(row);
                return;
            }
            for (String name : cell.split("@")) {
                Column.Builder column = byName.get(name.strip());
                if (column == null) {
                    throw new InputException(table.places().apply(row) + ": the label " + Wording.quoted(name)
                            + " is not declared. Correct it, or add it to the hierarchical attribute."
                            + Spelling.suggestion(name, hierarchy.names()));
                }
                column.add(row, 1);
            }
        });
        return new ListedLabels(
                        hierarchy,
                        columns.stream().map(Column.Builder::build).toList(),
                        unknownRows.build().toArray())
                .withAncestors();
    }
}
