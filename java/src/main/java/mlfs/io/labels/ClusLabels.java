package mlfs.io.labels;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import mlfs.common.InputException;
import mlfs.common.Job;
import mlfs.common.Spelling;
import mlfs.data.Column;
import mlfs.data.Hierarchy;
import mlfs.io.source.Wording;
import mlfs.io.table.RawTable;

/** Clus's hierarchical attribute: a tree declared by full paths, or a DAG declared by parent/child edges. */
public final class ClusLabels {
    private static final String ROOT = "root";

    private final List<String> declarations;
    private final Object source;
    private final String separator;

    /** Each declaration's steps. */
    private final List<List<String>> paths;

    /** A dot is Clus's default separator, but most files set a slash, and may then have dots in their names. */
    private ClusLabels(List<String> declarations, Object source) {
        this.declarations = declarations;
        this.source = source;
        separator = declarations.stream().anyMatch(path -> path.contains("/")) ? "/" : ".";
        paths = declarations.stream()
                .map(path -> List.of(path.split(Pattern.quote(separator), -1)))
                .toList();
    }

    /** The labels in the order of their declaration, as far as that alone tells. A DAG's root is none of them. */
    public static Hierarchy hierarchy(List<String> declarations, Object source) {
        ClusLabels labels = new ClusLabels(declarations, source);
        return labels.isDag(Set.of()) ? labels.dag() : labels.tree();
    }

    private Hierarchy tree() {
        return Hierarchies.ofPaths(source, declarations, separator);
    }

    private Hierarchy dag() {
        Map<String, List<String>> parents = new LinkedHashMap<>();
        for (List<String> path : paths) {
            if (path.size() == 2 && path.get(1).equals(ROOT)) {
                throw new InputException(
                        source + ": the hierarchy has a cycle, since " + Wording.quoted(String.join(separator, path))
                                + " puts the root under a label. Remove this link.");
            }
            path.stream()
                    .filter(name -> !name.equals(ROOT))
                    .forEach(name -> parents.computeIfAbsent(name, key -> new ArrayList<>()));
            if (path.size() == 2 && !path.get(0).equals(ROOT)) {
                parents.get(path.get(1)).add(path.get(0));
            }
        }
        return Hierarchies.checked(source, List.copyOf(parents.keySet()), parents);
    }

    /**
     * Clus is told in a file of settings, which is not at hand. Edges show themselves by a root, by a label that is
     * named without its parent, or by a child that has children without being declared as a top label.
     *
     * @param named the labels that rows or a model name
     */
    private boolean isDag(Set<String> named) {
        if (paths.stream().anyMatch(path -> path.size() > 2 || path.contains(""))) {
            return false;
        }
        Set<String> alone = steps(1, 0);
        Set<String> parents = steps(2, 0);
        Set<String> children = steps(2, 1);
        if (parents.contains(ROOT) && !alone.contains(ROOT)) {
            return true;
        }
        children.removeAll(alone);
        return children.stream().anyMatch(child -> parents.contains(child) || named.contains(child)) && isAcyclic();
    }

    private Set<String> steps(int length, int step) {
        return paths.stream()
                .filter(path -> path.size() == length)
                .map(path -> path.get(step))
                .collect(Collectors.toCollection(HashSet::new));
    }

    /** Paths that number each label's children from 1, as 1/1 and 1/2, make a cycle if read as edges. */
    private boolean isAcyclic() {
        try {
            dag();
            return true;
        } catch (InputException cycle) {
            return false;
        }
    }

    /** Each row's labels and all their ancestors. */
    static ListedLabels read(RawTable table, int index, Set<String> known, Object source, Job job) {
        Map<String, String[]> namesByCell = new HashMap<>();
        String[][] namesByRow = new String[table.rowCount()][];
        table.texts()[index].forEachUnusual((row, cell) -> namesByRow[row] = namesByCell.computeIfAbsent(
                cell, key -> Stream.of(key.split("@")).map(String::strip).toArray(String[]::new)));
        Set<String> named = new HashSet<>(known);
        namesByCell.values().forEach(names -> named.addAll(List.of(names)));
        ClusLabels labels = new ClusLabels(table.fields().get(index).values(), source);
        boolean dag = labels.isDag(named);
        if (dag && !labels.steps(2, 0).contains(ROOT)) {
            job.notice(source + ": the hierarchy is read as parent" + labels.separator
                    + "child edges of a DAG. If these" + " are paths in a tree, also declare each top label alone.");
        }
        return labels.read(namesByRow, table.places(), dag);
    }

    private ListedLabels read(String[][] namesByRow, IntFunction<String> places, boolean dag) {
        Hierarchy hierarchy = dag ? dag() : tree();
        Map<String, Column.Builder> byName = new HashMap<>();
        hierarchy.names().forEach(name -> byName.put(name, new Column.Builder()));
        if (dag) {
            // A row may also name the root, which says nothing, or a label by an edge that leads to it.
            byName.put(ROOT, new Column.Builder());
            paths.forEach(path -> byName.put(String.join(separator, path), byName.get(path.get(path.size() - 1))));
        }
        // Clus writes the empty set so.
        byName.putIfAbsent("n", new Column.Builder());
        IntStream.Builder unknownRows = IntStream.builder();
        for (int row = 0; row < namesByRow.length; row++) {
            String[] names = namesByRow[row] == null ? new String[0] : namesByRow[row];
            if (names.length == 1 && names[0].equals("?")) {
                unknownRows.add(row);
                continue;
            }
            for (String name : names) {
                Column.Builder column = byName.get(name);
                if (column == null) {
                    throw new InputException(places.apply(row) + ": the label " + Wording.quoted(name)
                            + " is not declared. Correct it, or add it to the hierarchical attribute."
                            + Spelling.suggestion(name, hierarchy.names()));
                }
                column.add(row, 1);
            }
        }
        return ListedLabels.of(hierarchy, byName, unknownRows.build().toArray());
    }
}
