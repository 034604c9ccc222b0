package mlfs.io.labels;

import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import mlfs.common.InputException;
import mlfs.data.Hierarchy;
import mlfs.io.source.InputLimit;

/** Builds a hierarchy that a file declares. */
final class Hierarchies {
    private Hierarchies() {}

    /** The tree in which a/b lies under a. Labels keep their order; an implied one comes just before its first use. */
    static Hierarchy ofPaths(Object source, List<String> paths, String separator) {
        Set<String> names = new LinkedHashSet<>();
        Set<String> given = new HashSet<>(paths);
        Map<String, List<String>> parents = new HashMap<>();
        for (String path : paths) {
            String parent = null;
            int depth = 1;
            for (int end = path.indexOf(separator, 1);
                    end >= 0;
                    end = path.indexOf(separator, end + separator.length())) {
                InputLimit.DEPTH.check(++depth, source);
                String ancestor = path.substring(0, end);
                parents.put(ancestor, parent == null ? List.of() : List.of(parent));
                if (!given.contains(ancestor)) {
                    names.add(ancestor);
                }
                parent = ancestor;
            }
            parents.put(path, parent == null ? List.of() : List.of(parent));
            names.add(path);
            InputLimit.LABELS.check(names.size(), source);
        }
        return checked(source, List.copyOf(names), parents);
    }

    /** Refuses a cycle, or too many labels or levels, in a message that names {@code source}. */
    static Hierarchy checked(Object source, List<String> names, Map<String, ? extends Collection<String>> parents) {
        InputLimit.LABELS.check(names.size(), source);
        Hierarchy hierarchy;
        try {
            hierarchy = Hierarchy.of(names, parents);
        } catch (InputException e) {
            throw new InputException(source + ": " + e.getMessage(), e);
        }
        InputLimit.DEPTH.check(IntStream.of(hierarchy.depths()).max().orElse(0), source);
        return hierarchy;
    }
}
