package mlfs.io.labels;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import mlfs.common.InputException;
import mlfs.common.Job;
import mlfs.common.Options;
import mlfs.data.Column;
import mlfs.data.Hierarchy;
import mlfs.data.Labels;
import mlfs.io.ReadOptions;
import mlfs.io.source.InputLimit;
import mlfs.io.source.Lines;
import mlfs.io.source.Padding;
import mlfs.io.source.TextFile;
import mlfs.io.source.Wording;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVRecord;

/** A hierarchy in a text file: lines of a parent and its children, paths, an indented outline, or JSON. */
public final class HierarchyFile {
    private static final List<String> ARROWS = List.of("->", ">");
    private static final List<String> SEPARATORS = List.of("\t", "->", ">", ";", "|", ",");
    private static final Pattern PARENT =
            Pattern.compile("(?i)(parents?|source|from|broader)([ _]?(id|name|label|tag|code|class|category))?");
    private static final Pattern CHILD =
            Pattern.compile("(?i)(child(ren)?|target|to|narrower|label|tag|node|name|id|code"
                    + "|class|category)([ _]?(id|name|label))?");
    private static final Set<String> NO_PARENT = Set.of("NULL", "null", "None", "nan", "\\N");
    private static final Pattern LEVEL = Pattern.compile("(?i)(l|lvl|level|cat|category|tier)[ _]?\\d");
    private static final Pattern BULLET = Pattern.compile("^[-*]\\h++|:(\\h*+(\\[]|\\{}))?$");

    private final Path file;
    private final Map<String, Set<String>> parents = new LinkedHashMap<>();

    private HierarchyFile(Path file) {
        this.file = file;
    }

    /** The labels in the order in which they are first named. A top label called root only holds the others. */
    static Hierarchy read(Path file, Options options, Job job) {
        HierarchyFile reading = new HierarchyFile(file);
        List<String> lines = lines(file, options);
        if (TextFile.extension(file).equals("json")) {
            reading.addJson(String.join("\n", lines));
        } else if (isOutline(lines)) {
            reading.addOutline(lines);
        } else {
            reading.addTable(lines.stream().map(Padding::stripped).toList(), job);
        }
        return reading.hierarchy(options.get(ReadOptions.PATH_SEPARATOR));
    }

    private static List<String> lines(Path file, Options options) {
        List<String> texts = new ArrayList<>();
        try (TextFile text = new TextFile(file, options.get(ReadOptions.ENCODING), Job.silent())) {
            for (Lines lines = new Lines(text); lines.advance(); ) {
                String line = Padding.stripped(lines.text());
                if (!line.isEmpty() && !line.startsWith("# ")) {
                    texts.add(lines.text());
                }
            }
        }
        return texts;
    }

    /** A null parent puts the label at the top. */
    private void add(String parent, String child) {
        if (parent != null) {
            add(null, parent);
        }
        Set<String> own = parents.computeIfAbsent(child, key -> new LinkedHashSet<>());
        if (parent != null) {
            own.add(parent);
        }
        InputLimit.LABELS.check(parents.size(), file);
    }

    private void addJson(String text) {
        try {
            addJson(null, new ObjectMapper().readTree(text));
        } catch (JsonProcessingException e) {
            throw new InputException(file + " is broken JSON. Write it as {\"parent\": [\"child\"]}.", e);
        }
    }

    private void addJson(String parent, JsonNode children) {
        if (children.isArray()) {
            children.forEach(child -> addJson(parent, child));
        } else if (children.isObject()) {
            children.forEachEntry((name, below) -> {
                add(parent, name);
                addJson(name, below);
            });
        } else if (children.isValueNode() && !children.isNull()) {
            add(parent, children.asText());
        }
    }

    private static int indent(String line) {
        return line.length()
                - line.stripLeading().length()
                + (line.stripLeading().startsWith("- ") ? 1 : 0);
    }

    /** A table may be padded too, but then each of its lines has a separator, or as many words as the others. */
    private static boolean isOutline(List<String> lines) {
        List<String> names = lines.stream().map(String::strip).toList();
        Set<Integer> widths =
                names.stream().map(line -> line.split(" +").length).collect(Collectors.toSet());
        boolean table = names.stream().anyMatch(line -> line.contains("\t"))
                || names.stream().allMatch(line -> SEPARATORS.stream().anyMatch(line::contains))
                || widths.size() == 1 && !widths.contains(1);
        return names.stream().anyMatch(line -> line.startsWith("- "))
                || !table
                        && lines.stream().map(HierarchyFile::indent).distinct().count() > 1;
    }

    private void addOutline(List<String> lines) {
        NavigableMap<Integer, String> open = new TreeMap<>();
        for (String line : lines) {
            String name = BULLET.matcher(Padding.stripped(line)).replaceAll("");
            open.tailMap(indent(line)).clear();
            add(open.isEmpty() ? null : open.lastEntry().getValue(), name);
            open.put(indent(line), name);
        }
    }

    /** The separator is a tab if any line has one, else the first that most lines have, and else a space. */
    private void addTable(List<String> lines, Job job) {
        String separator = SEPARATORS.stream()
                .filter(own -> {
                    long having =
                            lines.stream().filter(line -> line.contains(own)).count();
                    return own.equals("\t") ? having > 0 : 2 * having >= lines.size();
                })
                .findFirst()
                .orElse(" ");
        boolean captioned = lines.stream().allMatch(line -> line.contains(": ") || line.endsWith(":"));
        List<List<String>> rows =
                cells(lines.stream().map(line -> captioned ? line.replaceFirst(":( |$)", separator) : line), separator);
        List<String> first = rows.isEmpty() ? List.of() : rows.get(0);
        boolean levels = first.size() > 1 && first.stream().allMatch(LEVEL.asMatchPredicate());
        boolean childFirst = first.size() == 2 && isHeader(first.get(1), first.get(0));
        if (levels || childFirst || first.size() == 2 && isHeader(first.get(0), first.get(1))) {
            rows.remove(0);
        }
        boolean paths = levels || ARROWS.contains(separator);
        for (List<String> row : rows) {
            boolean top = row.size() == 2 && NO_PARENT.contains(row.get(childFirst ? 1 : 0));
            List<String> names = top ? List.of(row.get(childFirst ? 0 : 1)) : row;
            names.forEach(name -> add(null, name));
            for (int at = 1; at < names.size(); at++) {
                if (childFirst) {
                    add(names.get(at), names.get(0));
                } else {
                    add(names.get(paths ? at - 1 : 0), names.get(at));
                }
            }
        }
        warnIfUpsideDown(job);
    }

    private static boolean isHeader(String parent, String child) {
        return PARENT.matcher(parent).matches() && CHILD.matcher(child).matches();
    }

    private List<List<String>> cells(Stream<String> lines, String separator) {
        CSVFormat format = CSVFormat.DEFAULT
                .builder()
                .setDelimiter(separator)
                .setIgnoreSurroundingSpaces(!separator.equals(" "))
                .get();
        List<List<String>> rows = new ArrayList<>();
        try {
            for (CSVRecord record : format.parse(new StringReader(lines.collect(Collectors.joining("\n"))))) {
                rows.add(record.stream()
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
        rows.removeIf(List::isEmpty);
        return rows;
    }

    /** A tree that is read from the wrong end has labels with several parents, and none with several children. */
    private void warnIfUpsideDown(Job job) {
        List<String> all = parents.values().stream().flatMap(Set::stream).toList();
        if (parents.values().stream().anyMatch(own -> own.size() > 1)
                && Set.copyOf(all).size() == all.size()) {
            job.notice(file + " is read with the parent first on each line, but no parent has two children. If the"
                    + " child comes first, add a first line with the words child and parent.");
        }
    }

    private Hierarchy hierarchy(String pathSeparator) {
        List<String> tops = parents.keySet().stream()
                .filter(name -> parents.get(name).isEmpty())
                .toList();
        if (tops.size() == 1 && tops.get(0).equalsIgnoreCase("root")) {
            parents.remove(tops.get(0));
            parents.values().forEach(own -> own.remove(tops.get(0)));
        }
        if (parents.isEmpty()) {
            throw new InputException(file + " declares no labels. Write a parent and its children on each line.");
        }
        List<String> names = List.copyOf(parents.keySet());
        return pathSeparator != null && parents.values().stream().allMatch(Set::isEmpty)
                ? Hierarchies.ofPaths(file, names, pathSeparator)
                : Hierarchies.checked(file, names, parents);
    }

    /** A header or a further column that was read as labels shows here. XML leaves no such doubt. */
    public static void warnOfUnusedLabels(Path file, ListedLabels listed, Job job) {
        if (TextFile.extension(file).equals("xml")) {
            return;
        }
        List<Column> labels = Labels.withAncestors(listed.hierarchy(), listed.positives());
        List<String> unused = IntStream.range(0, labels.size())
                .filter(label -> labels.get(label).presentRows().length == 0)
                .mapToObj(listed.hierarchy()::name)
                .toList();
        if (!unused.isEmpty()) {
            job.notice(file + " declares labels that no row has: " + Wording.names(unused) + ". If these are no labels,"
                    + " write only a parent and its children on each line.");
        }
    }
}
