package mlfs.io.labels;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import mlfs.common.InputException;
import mlfs.common.Job;
import mlfs.common.Options;
import mlfs.data.Column;
import mlfs.data.Feature;
import mlfs.data.Hierarchy;
import mlfs.data.MissingWords;
import mlfs.io.ReadOptions;
import mlfs.io.source.InputLimit;
import mlfs.io.source.Padding;
import mlfs.io.source.Wording;
import mlfs.io.table.ColumnBuilders;
import mlfs.io.table.RawTable;
import mlfs.io.table.TextColumn;
import mlfs.io.table.Typed;

/**
 * The columns of {@code --label-list}, in which each row lists its labels as tags. Each distinct cell is parsed once,
 * and what one cell leaves open is settled by all of them.
 */
final class TagLabels {
    private static final int EMPTY = -1;
    private static final int NULL = -2;
    private static final double ROWS_THAT_SHOW_A_FILLER = 0.1;

    private final RawTable table;
    private final Path file;
    private final String place;
    private final Options options;
    private final Job job;
    private final String pathSeparator;
    private final List<TagCell> cells = new ArrayList<>();
    private final List<Integer> firstRows = new ArrayList<>();

    /** For each column and row the index of its cell, or EMPTY or NULL. */
    private final int[][] cellAt;

    TagLabels(RawTable table, List<Integer> columns, Path file, Options options, Job job) {
        this.table = table;
        this.file = file;
        this.options = options;
        this.job = job;
        place = file + ", column "
                + Wording.quoted(table.fields().get(columns.get(0)).name());
        pathSeparator = options.get(ReadOptions.PATH_SEPARATOR);
        if (pathSeparator != null && pathSeparator.equals(options.get(ReadOptions.TAG_SEPARATOR))) {
            throw new InputException("--tag-separator and --path-separator are the same. Give two different ones.")
                    .about(ReadOptions.TAG_SEPARATOR, ReadOptions.PATH_SEPARATOR);
        }
        Map<String, Integer> indexes = new HashMap<>();
        cellAt = columns.stream()
                .map(column -> parse(table.texts()[column], indexes))
                .toArray(int[][]::new);
    }

    private int[] parse(TextColumn texts, Map<String, Integer> indexes) {
        int[] own = new int[table.rowCount()];
        boolean separatorIsGiven = options.has(ReadOptions.TAG_SEPARATOR);
        texts.forEachRow((row, text) -> own[row] = text.isEmpty()
                ? texts.isNull(row) ? NULL : EMPTY
                : indexes.computeIfAbsent(text, key -> {
                    job.checkCancelled();
                    cells.add(inRow(row, () -> TagCell.of(text, separatorIsGiven)));
                    firstRows.add(row);
                    return cells.size() - 1;
                }));
        return own;
    }

    private <T> T inRow(int row, Supplier<T> reading) {
        try {
            return reading.get();
        } catch (InputException e) {
            throw new InputException(table.places().apply(row) + ": " + e.getMessage(), e);
        }
    }

    /** The labels in alphabetical order. A cell that is one of the {@code known} labels is never split. */
    ListedLabels read(Set<String> known) {
        BitSet unknown = new BitSet();
        IntStream.range(0, cells.size())
                .filter(cell -> spellsUnknown(cells.get(cell).text()))
                .forEach(unknown::set);
        int[] filled = IntStream.range(0, cells.size())
                .filter(cell -> !unknown.get(cell))
                .filter(cell -> cells.get(cell).tree() == null
                        || !cells.get(cell).tree().isEmpty())
                .toArray();
        List<TagCell> given = IntStream.of(filled).mapToObj(cells::get).toList();
        Optional<List<double[]>> vectors = cellAt.length > 1
                ? Optional.empty()
                : TagVectors.of(given, cell -> table.places().apply(firstRows.get(filled[cell])), options);
        return vectors.isPresent()
                ? ofVectors(filled, vectors.get(), unknown, known)
                : ofTags(filled, given, unknown, known);
    }

    private boolean spellsUnknown(String text) {
        return MissingWords.isAny(text)
                || options.all(ReadOptions.UNKNOWN_LABEL).contains(text);
    }

    private ListedLabels ofVectors(int[] filled, List<double[]> vectors, BitSet unknown, Set<String> known) {
        int width = vectors.get(0).length;
        InputLimit.LABELS.check(width, file);
        if (known.contains(Integer.toString(width))) {
            throw new InputException(place + ": the cells are vectors of " + width + " labels, but more labels are"
                    + " expected. Give them a place for each label, as in the training data.");
        }
        job.notice(place + ": the cells are read as vectors, with a place for each of " + width
                + " labels. These are named by position, from 0.");
        ColumnBuilders places = new ColumnBuilders(width);
        for (int row = 0; row < table.rowCount(); row++) {
            int found = Arrays.binarySearch(filled, cellAt[0][row]);
            for (int label = 0; found >= 0 && label < width; label++) {
                places.add(label, row, vectors.get(found)[label]);
            }
        }
        List<String> names =
                IntStream.range(0, width).mapToObj(Integer::toString).toList();
        int[] unknownRows = unknownRows(unknown);
        List<Column> numbers = new ListedLabels(
                        Hierarchy.flat(names),
                        IntStream.range(0, width).mapToObj(places::build).toList(),
                        unknownRows)
                .columns();
        List<Typed> given = IntStream.range(0, width)
                .mapToObj(label -> new Typed(Feature.numeric(names.get(label)), numbers.get(label)))
                .toList();
        return new ListedLabels(
                Hierarchy.flat(names), new LabelColumns(given, table, options, job).read(), unknownRows);
    }

    private ListedLabels ofTags(int[] filled, List<TagCell> given, BitSet unknown, Set<String> known) {
        List<TagCell> settled = withBracketsSettled(given, known);
        // Label Studio writes one choice bare and several in an object. Elsewhere too, quotes show a name whole.
        List<List<String>> read = new ArrayList<>();
        Set<String> whole = new HashSet<>(known);
        boolean bareIsOneChoice = settled.stream()
                .anyMatch(cell -> cell.tree() != null && cell.tree().has("choices"));
        for (int index = 0; index < filled.length; index++) {
            TagCell cell = settled.get(index);
            read.add(cell.tree() == null ? null : inRow(firstRows.get(filled[index]), () -> tags(cell, null)));
            whole.addAll(
                    cell.tree() != null
                            ? read.get(index)
                            : bareIsOneChoice && !options.has(ReadOptions.TAG_SEPARATOR)
                                    ? List.of(cell.text())
                                    : List.of());
        }
        TagSeparators separators = TagSeparators.of(
                settled.stream()
                        .filter(cell -> !whole.contains(cell.text()))
                        .map(TagCell::unquoted)
                        .filter(Objects::nonNull)
                        .toList(),
                known,
                place,
                options,
                job);
        for (int index = 0; index < filled.length; index++) {
            TagCell cell = settled.get(index);
            if (cell.tree() == null) {
                read.set(index, whole.contains(cell.text()) ? List.of(tidyPath(cell.text())) : tags(cell, separators));
            }
        }
        Optional<List<List<String>>> flagged = settled.stream().anyMatch(cell -> cell.tree() != null)
                ? Optional.empty()
                : TagFlags.inTags(read, known);
        if (flagged.isPresent()) {
            job.notice(place + ": each tag ends in a flag, as in "
                    + Wording.quoted(read.get(0).get(0))
                    + ". A row has the labels whose flag is on. To keep the flags in the names,"
                    + " save the cells as quoted lists.");
        }
        List<List<String>> tags = new ArrayList<>(Collections.nCopies(cells.size(), List.of()));
        Map<String, Column.Builder> byTag = new HashMap<>();
        for (int index = 0; index < filled.length; index++) {
            List<String> own = flagged.orElse(read).get(index);
            own.forEach(tag -> byTag.computeIfAbsent(tag, key -> new Column.Builder()));
            InputLimit.LABELS.check(byTag.size(), file);
            tags.set(filled[index], own);
        }
        for (int cell : unknown.stream().toArray()) {
            String word = cells.get(cell).text();
            if ((byTag.containsKey(word) || known.contains(word)) && !isAlwaysUnknown(word)) {
                byTag.computeIfAbsent(word, key -> new Column.Builder());
                tags.set(cell, List.of(word));
                unknown.clear(cell);
            }
        }
        warnOfDoubtfulTags(byTag.keySet(), tags, settled);
        if (cellAt.length > 1) {
            warnOfFiller(tags);
        }
        for (int row = 0; row < table.rowCount(); row++) {
            for (int[] column : cellAt) {
                for (String tag : column[row] < 0 ? List.<String>of() : tags.get(column[row])) {
                    byTag.get(tag).add(row, 1);
                }
            }
        }
        List<String> names = byTag.keySet().stream().sorted().toList();
        Hierarchy hierarchy =
                pathSeparator == null ? Hierarchy.flat(names) : Hierarchies.ofPaths(file, names, pathSeparator);
        ListedLabels listed = ListedLabels.of(hierarchy, byTag, unknownRows(unknown));
        List<TagCell> byRow = IntStream.of(cellAt[0])
                .mapToObj(cell -> cell < 0 ? null : cells.get(cell))
                .toList();
        return TagFlags.withAbsentKeysUnknown(listed, given, byRow, place, job);
    }

    private boolean isAlwaysUnknown(String word) {
        return word.equals("?")
                || word.equals("NA")
                || options.all(ReadOptions.UNKNOWN_LABEL).contains(word);
    }

    /** Brackets around one bare word make a list only if all cells have them, or some hold several items in them. */
    private static List<TagCell> withBracketsSettled(List<TagCell> given, Set<String> known) {
        if (given.stream().allMatch(TagCell::isBareList)) {
            return given;
        }
        boolean allLists = given.stream().allMatch(cell -> cell.tree() != null || cell.isBareList());
        Set<Character> listing = given.stream()
                .filter(cell -> cell.isBareList() && !known.contains(cell.text()))
                .filter(cell -> cell.unquoted().matches("(?s).*[" + TagSeparators.ALL + "\\v].*")
                        || allLists && !cell.text().matches("(?s)[(\uFF08].*"))
                .map(cell -> cell.text().charAt(0))
                .collect(Collectors.toSet());
        return given.stream()
                .map(cell -> cell.isBareList() && !listing.contains(cell.text().charAt(0)) ? cell.withBrackets() : cell)
                .toList();
    }

    private List<String> tags(TagCell cell, TagSeparators separators) {
        List<String> items;
        if (cell.tree() != null) {
            items = new TagTree(pathSeparator, options.get(ReadOptions.LABEL_THRESHOLD), this::warnOfUnusedScores)
                    .tags(cell.tree());
        } else if (cell.isBareList() && cell.unquoted().matches("[\\d.\\s]+")) {
            // NumPy prints an array of numbers without commas.
            items = List.of(cell.unquoted().split("\\s+"));
        } else {
            items = separators.split(cell.unquoted());
        }
        return items.stream()
                .map(tag -> Padding.wellFormed(Padding.stripped(tag)))
                .filter(tag -> !tag.isEmpty() && !(cell.isBareList() && tag.matches("null|None|nan|NULL")))
                .map(this::tidyPath)
                .filter(tag -> !tag.isEmpty())
                .toList();
    }

    private void warnOfUnusedScores() {
        job.notice(place + ": the tags have scores, and each counts whatever its score. To say from which score a row"
                + " has a tag, add " + ReadOptions.LABEL_THRESHOLD + " 0.5");
    }

    private String tidyPath(String tag) {
        return pathSeparator == null
                ? tag
                : Stream.of(tag.split(Pattern.quote(pathSeparator)))
                        .map(Padding::stripped)
                        .filter(step -> !step.isEmpty())
                        .collect(Collectors.joining(pathSeparator));
    }

    private void warnOfDoubtfulTags(Set<String> all, List<List<String>> byCell, List<TagCell> given) {
        TagDoubts doubts = new TagDoubts(place, all, byCell, options, job);
        doubts.warnOfOddTags();
        if (!options.has(ReadOptions.TAG_SEPARATOR)) {
            boolean oneEach = cellAt.length == 1 && byCell.stream().allMatch(tags -> tags.size() < 2);
            doubts.warnOfUnsplitTags(oneEach, given.stream().anyMatch(cell -> cell.tree() != null));
            doubts.warnOfCutTags(given);
        }
    }

    /** A value that many rows have in several of their columns fills unused places, or is no tag at all. */
    private void warnOfFiller(List<List<String>> tags) {
        Map<Integer, Integer> repeats = new TreeMap<>();
        for (int row = 0; row < table.rowCount(); row++) {
            Set<Integer> seen = new HashSet<>();
            for (int[] column : cellAt) {
                if (column[row] >= 0 && !tags.get(column[row]).isEmpty() && !seen.add(column[row])) {
                    repeats.merge(column[row], 1, Integer::sum);
                }
            }
        }
        repeats.entrySet().stream()
                .filter(cell -> cell.getValue() >= ROWS_THAT_SHOW_A_FILLER * table.rowCount())
                .max(Map.Entry.comparingByValue())
                .map(cell -> cells.get(cell.getKey()).text())
                .ifPresent(word -> job.notice(file + ": rows have " + Wording.quoted(word)
                        + " in several columns, and it"
                        + " is read as one tag. If it only fills unused places, add "
                        + Wording.flags(ReadOptions.UNKNOWN_LABEL, List.of(word)) + ". In place of "
                        + ReadOptions.LABEL_LIST + ", give " + ReadOptions.LABELS + " if each column is a label, or "
                        + ReadOptions.LABEL_VALUES + " if each of its values is."));
    }

    /** Among several columns, a word such as NA beside a tag only fills an unused place. */
    private int[] unknownRows(BitSet unknown) {
        Set<String> words = new TreeSet<>();
        boolean emptyIsUnknown = LabelColumns.emptyIsUnknown(options);
        IntStream.Builder found = IntStream.builder();
        for (int row = 0; row < table.rowCount(); row++) {
            String word = null;
            boolean tagged = false;
            for (int[] column : cellAt) {
                int cell = column[row];
                tagged |= cell >= 0 && !unknown.get(cell);
                if (cell != EMPTY || emptyIsUnknown) {
                    word = cell >= 0 ? cells.get(cell).text() : cell == NULL ? "null" : "";
                }
            }
            if (word != null && !tagged) {
                words.add(word);
                found.add(row);
            }
        }
        int[] rows = found.build().toArray();
        if (rows.length > 0) {
            job.notice("Rows with " + Wording.names(List.copyOf(words)) + " for their tags count as having unknown"
                    + " labels. For a row without tags, leave the cell empty or write [].");
        }
        return rows;
    }
}
