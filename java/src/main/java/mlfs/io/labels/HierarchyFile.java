package mlfs.io.labels;

import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import mlfs.common.InputException;
import mlfs.common.Job;
import mlfs.common.Options;
import mlfs.data.Hierarchy;
import mlfs.io.ReadOptions;
import mlfs.io.source.InputLimit;
import mlfs.io.source.Lines;
import mlfs.io.source.Padding;
import mlfs.io.source.TextFile;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVRecord;

/** A hierarchy in a text file: each line has a parent and then one or more of its children. */
final class HierarchyFile {
    private static final List<String> SEPARATORS = List.of("\t", "->", ">", ";", "|", ",");
    private static final Pattern PARENT = Pattern.compile("(?i)parent(s|[ _]?(id|name|label))?");
    private static final Pattern CHILD =
            Pattern.compile("(?i)(child(ren)?|label|tag|node|name|id)([ _]?(id|name|label))?");

    private HierarchyFile() {}

    /** The labels in the order in which they are first named. A top label called root only holds the others. */
    static Hierarchy read(Path file, Options options, Job job) {
        List<List<String>> lines = cells(file, options);
        List<String> first = lines.isEmpty() ? List.of() : lines.get(0);
        boolean childFirst = first.size() == 2 && isHeader(first.get(1), first.get(0));
        if (childFirst || first.size() == 2 && isHeader(first.get(0), first.get(1))) {
            lines.remove(0);
        }
        Map<String, Set<String>> parents = new LinkedHashMap<>();
        for (List<String> line : lines) {
            line.forEach(name -> parents.computeIfAbsent(name, key -> new LinkedHashSet<>()));
            for (String other : line.subList(1, line.size())) {
                parents.get(childFirst ? line.get(0) : other).add(childFirst ? other : line.get(0));
            }
            InputLimit.LABELS.check(parents.size(), file);
        }
        warnIfUpsideDown(file, parents, job);
        for (String root : List.of("root", "Root", "ROOT")) {
            if (parents.containsKey(root)
                    && parents.get(root).isEmpty()
                    && parents.values().stream().filter(Set::isEmpty).count() == 1) {
                parents.remove(root);
                parents.values().forEach(own -> own.remove(root));
                break;
            }
        }
        if (parents.isEmpty()) {
            throw new InputException(file + " declares no labels. Write a parent and its children on each line.");
        }
        return Hierarchies.checked(file, List.copyOf(parents.keySet()), parents);
    }

    private static boolean isHeader(String parent, String child) {
        return PARENT.matcher(parent).matches() && CHILD.matcher(child).matches();
    }

    /** The separator is the first that most lines have, and else a space. */
    private static List<List<String>> cells(Path file, Options options) {
        List<String> texts = new ArrayList<>();
        try (TextFile text = new TextFile(file, options.get(ReadOptions.ENCODING), Job.silent())) {
            for (Lines lines = new Lines(text); lines.advance(); ) {
                String line = Padding.stripped(lines.text());
                if (!line.isEmpty() && !line.startsWith("# ")) {
                    texts.add(line);
                }
            }
        }
        String separator = SEPARATORS.stream()
                .filter(own -> texts.stream().filter(line -> line.contains(own)).count()
                                * (own.equals("\t") ? texts.size() : 2)
                        >= texts.size())
                .findFirst()
                .orElse(" ");
        CSVFormat format = CSVFormat.DEFAULT
                .builder()
                .setDelimiter(separator)
                .setIgnoreSurroundingSpaces(!separator.equals(" "))
                .get();
        List<List<String>> lines = new ArrayList<>();
        try {
            for (CSVRecord record : format.parse(new StringReader(String.join("\n", texts)))) {
                lines.add(record.stream()
                        .map(Padding::stripped)
                        .filter(name -> !name.isEmpty())
                        .toList());
            }
        } catch (IOException | UncheckedIOException e) {
            throw new InputException(
                    file + ": a quoted name is not closed, or has text after its closing quote. Put"
                            + " the whole name in quotes, and double each quote inside it.",
                    e);
        }
        lines.removeIf(List::isEmpty);
        return lines;
    }

    /** A tree that is read from the wrong end has labels with several parents, and none with several children. */
    private static void warnIfUpsideDown(Path file, Map<String, Set<String>> parents, Job job) {
        List<String> all = parents.values().stream().flatMap(Set::stream).toList();
        if (parents.values().stream().anyMatch(own -> own.size() > 1)
                && Set.copyOf(all).size() == all.size()) {
            job.notice(file + " is read with the parent first on each line, but no parent has two children. If the"
                    + " child comes first, add a first line with the words child and parent.");
        }
    }
}
