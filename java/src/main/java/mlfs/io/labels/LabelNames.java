package mlfs.io.labels;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import mlfs.common.InputException;
import mlfs.common.Job;
import mlfs.common.Options;
import mlfs.common.Spelling;
import mlfs.data.Column;
import mlfs.data.Dataset;
import mlfs.data.Hierarchy;
import mlfs.data.LabelVocabulary;
import mlfs.data.Labels;
import mlfs.data.RowSets;
import mlfs.io.ReadOptions;
import mlfs.io.source.Padding;
import mlfs.io.source.Wording;

/** The new names that {@code --rename-label} gives. Labels that get the same name become one. */
public final class LabelNames {
    private final List<String> pairs;

    public LabelNames(Options options) {
        pairs = options.all(ReadOptions.RENAME_LABEL);
    }

    /** A name may hold an equals sign, as in {@code food=good}, so a pair is cut where it fits. */
    public String renamed(String label) {
        return pairs.stream()
                .filter(pair -> pair.startsWith(label + "="))
                .map(pair -> Padding.stripped(pair.substring(label.length() + 1)))
                .findFirst()
                .orElse(label);
    }

    /** What an older model's label is called among the {@code present} ones. It may have its new name already. */
    public String among(Set<String> present, String label) {
        return present.contains(label) ? label : renamed(label);
    }

    /** A model's labels, and the names by which a file may give them. */
    public Set<String> spellings(List<String> labels) {
        Set<String> all = new LinkedHashSet<>(labels);
        for (String pair : pairs) {
            labels.stream()
                    .filter(label -> pair.endsWith("=" + label))
                    .forEach(label -> all.add(pair.substring(0, pair.length() - label.length() - 1)));
        }
        return all;
    }

    /** The training data with its labels renamed. There is a notice for an old name that no label has. */
    public Dataset apply(Dataset data, Job job) {
        List<String> names = data.hierarchy().names();
        for (String pair : pairs) {
            if (names.stream().noneMatch(label -> pair.startsWith(label + "="))) {
                String old = pair.substring(0, pair.indexOf('='));
                job.notice("No label is called " + Wording.quoted(old) + ", which " + ReadOptions.RENAME_LABEL
                        + " names." + Spelling.suggestion(old, names));
            }
        }
        ListedLabels renamed = apply(new ListedLabels(data.hierarchy(), data.labels(), new int[0]));
        return pairs.isEmpty() ? data : data.withLabels(renamed.hierarchy(), renamed.positives());
    }

    /** A merged label has the names of all its parts, and first those under its new tag. */
    public LabelVocabulary apply(LabelVocabulary given) {
        Map<String, LabelVocabulary.Entry> entries = new LinkedHashMap<>(given.entries());
        given.entries().forEach((tag, entry) -> {
            if (!renamed(tag).equals(tag)) {
                entries.remove(tag, entry);
                entries.merge(renamed(tag), entry, LabelVocabulary.Entry::and);
            }
        });
        return new LabelVocabulary(entries);
    }

    /** A merged label has the parents of all its parts, and the place of the first unless the labels were sorted. */
    public ListedLabels apply(ListedLabels given) {
        if (pairs.isEmpty()) {
            return given;
        }
        Hierarchy old = given.hierarchy();
        Map<String, Column> columns =
                old.names().equals(old.names().stream().sorted().toList()) ? new TreeMap<>() : new LinkedHashMap<>();
        Map<String, Set<String>> parents = new HashMap<>();
        for (int label = 0; label < old.size(); label++) {
            String name = renamed(old.name(label));
            if (name.isEmpty()) {
                throw new InputException(ReadOptions.RENAME_LABEL + " gives " + Wording.quoted(old.name(label))
                                + " no name. Write the new one after the equals sign.")
                        .about(ReadOptions.RENAME_LABEL);
            }
            columns.merge(name, given.positives().get(label), LabelNames::either);
            IntStream.of(old.parents(label))
                    .mapToObj(parent -> renamed(old.name(parent)))
                    .filter(parent -> !parent.equals(name))
                    .forEach(parents.computeIfAbsent(name, key -> new LinkedHashSet<>())::add);
        }
        Hierarchy hierarchy = Hierarchies.checked(ReadOptions.RENAME_LABEL, List.copyOf(columns.keySet()), parents);
        return new ListedLabels(
                hierarchy, Labels.withAncestors(hierarchy, List.copyOf(columns.values())), given.unknownRows());
    }

    /** Unknown where neither label holds and one is unknown. */
    private static Column either(Column first, Column second) {
        Column.Builder merged = new Column.Builder();
        for (int row : RowSets.union(first.rows(), second.rows())) {
            merged.add(row, first.at(row) == 1 || second.at(row) == 1 ? 1 : Double.NaN);
        }
        return merged.build();
    }
}
