package mlfs.io.labels;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import mlfs.common.InputException;
import mlfs.common.Job;
import mlfs.common.Options;
import mlfs.data.Column;
import mlfs.data.Hierarchy;
import mlfs.io.ReadOptions;
import mlfs.io.source.InputLimit;
import mlfs.io.source.Padding;
import mlfs.io.table.RawTable;

/** The column of {@code --label-list}, in which each row lists its labels as tags. */
final class TagLabels {
    private static final Set<String> UNKNOWN = Set.of("?", "NA");
    private static final Pattern BRACKETED = Pattern.compile("(?s)(?:set)?[\\[({](?:(['\"].*['\"]),?)?[\\])}]");
    private static final Pattern BETWEEN_QUOTES = Pattern.compile("(?<=['\"]) +(?=['\"])");
    private static final Pattern OUTER_QUOTES = Pattern.compile("^['\"]|['\"]$");

    private final Pattern betweenTags;
    private final Pattern betweenSteps;
    private final String pathSeparator;

    TagLabels(Options options) {
        pathSeparator = options.get(ReadOptions.PATH_SEPARATOR);
        String tagSeparator = options.get(ReadOptions.TAG_SEPARATOR);
        if (tagSeparator != null && tagSeparator.equals(pathSeparator)) {
            throw new InputException("--tag-separator and --path-separator are the same. Give two different ones.");
        }
        Stream<String> separators = tagSeparator != null
                ? Stream.of(tagSeparator)
                : Stream.of(",", ";", "|").filter(usual -> pathSeparator == null || !pathSeparator.contains(usual));
        betweenSteps = pathSeparator == null ? null : Pattern.compile(pathSeparator, Pattern.LITERAL);
        betweenTags = Pattern.compile(separators.map(Pattern::quote).collect(Collectors.joining("|", "", "|\\R")));
    }

    /** The labels in alphabetical order. An empty cell has none. */
    ListedLabels read(RawTable table, int index, Object source, Job job) {
        Map<String, Column.Builder> byTag = new HashMap<>();
        IntStream.Builder unknownRows = IntStream.builder();
        table.texts()[index].forEachRow((row, cell) -> {
            if (UNKNOWN.contains(cell)) {
                job.notice("Rows with ? or NA for their tags count as having unknown labels.");
                unknownRows.add(row);
                return;
            }
            for (String tag : tags(cell)) {
                byTag.computeIfAbsent(tag, key -> new Column.Builder()).add(row, 1);
                InputLimit.LABELS.check(byTag.size(), source);
            }
        });
        List<String> tags = byTag.keySet().stream().sorted().toList();
        Hierarchy hierarchy =
                pathSeparator == null ? Hierarchy.flat(tags) : Hierarchies.ofPaths(source, tags, pathSeparator);
        List<Column> columns = hierarchy.names().stream()
                .map(name -> byTag.containsKey(name) ? byTag.get(name).build() : Column.EMPTY)
                .toList();
        return new ListedLabels(hierarchy, columns, unknownRows.build().toArray()).withAncestors();
    }

    /** pandas saves a list as ['a', 'b'], a tuple or set likewise in its own brackets, and an array as ['a' 'b']. */
    private List<String> tags(String cell) {
        Matcher collection = BRACKETED.matcher(cell);
        boolean bracketed = collection.matches();
        String items = bracketed
                ? BETWEEN_QUOTES
                        .matcher(Objects.toString(collection.group(1), ""))
                        .replaceAll("\n")
                : cell;
        return betweenTags
                .splitAsStream(items)
                .map(Padding::stripped)
                .map(tag -> bracketed ? OUTER_QUOTES.matcher(tag).replaceAll("") : tag)
                .map(this::tidyPath)
                .filter(tag -> !tag.isEmpty())
                .toList();
    }

    private String tidyPath(String tag) {
        return pathSeparator == null
                ? tag
                : betweenSteps
                        .splitAsStream(tag)
                        .map(Padding::stripped)
                        .filter(step -> !step.isEmpty())
                        .collect(Collectors.joining(pathSeparator));
    }
}
