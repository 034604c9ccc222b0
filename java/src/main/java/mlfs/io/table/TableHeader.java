package mlfs.io.table;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import mlfs.common.InputException;
import mlfs.common.Job;
import mlfs.common.Option;
import mlfs.common.Spelling;
import mlfs.data.WekaView;
import mlfs.io.ReadOptions;
import mlfs.io.source.Wording;

/** The columns of a file, and the way from a name that a user typed to one of them. */
public final class TableHeader {
    public static final int ABSENT = -1;

    private final Path file;
    private final String relation;
    private final List<Field> fields;
    private final Map<String, Integer> positions;
    private final String doubt;
    /** For each name that the file gives to several columns, all of them. */
    private Map<String, List<Integer>> repeats = Map.of();

    /** The fields have distinct names. {@code relation} is an ARFF file's, else empty. */
    public TableHeader(Path file, String relation, List<Field> fields) {
        this(file, relation, fields, "");
    }

    private TableHeader(Path file, String relation, List<Field> fields, String doubt) {
        this.doubt = doubt;
        this.file = file;
        this.relation = relation;
        this.fields = fields;
        this.positions = positions(fields);
    }

    /** A header in which several columns may share a name, as those of Jira's labels do. The later ones get numbers. */
    public static TableHeader withRepeats(Path file, String relation, List<Field> given) {
        TableHeader header = new TableHeader(file, relation, List.copyOf(given));
        if (header.positions.size() == given.size()) {
            return header;
        }
        List<String> names = WekaView.distinctNames(header.names(), List.of());
        TableHeader numbered = new TableHeader(
                file,
                relation,
                IntStream.range(0, given.size())
                        .mapToObj(at -> new Field(
                                names.get(at),
                                given.get(at).type(),
                                given.get(at).values()))
                        .toList());
        numbered.repeats = IntStream.range(0, given.size()).boxed().collect(Collectors.groupingBy(at -> given.get(at)
                .name()));
        numbered.repeats.values().removeIf(columns -> columns.size() == 1);
        return numbered;
    }

    /** The columns of each name that several share. */
    public Map<String, List<Integer>> repeats() {
        return repeats;
    }

    /** This column, and those that share its name. */
    public List<Integer> namesakes(int index) {
        return repeats.getOrDefault(fields.get(index).name(), List.of(index));
    }

    /** Refuses a column that only its name could tell from others. */
    public int single(int index) {
        if (repeats.containsKey(fields.get(index).name())) {
            throw error(file + ": two columns are named "
                    + Wording.quoted(fields.get(index).name()) + ". Give each its own name; only "
                    + ReadOptions.LABEL_LIST + " and " + ReadOptions.IGNORE + " take them all.");
        }
        return index;
    }

    /** This header with a warning that it may be none, or with an empty text. */
    public TableHeader withDoubt(String warning) {
        TableHeader doubted = new TableHeader(file, relation, fields, warning);
        doubted.repeats = repeats;
        return doubted;
    }

    public void giveDoubt(Job job) {
        if (!doubt.isEmpty()) {
            job.notice(doubt);
        }
    }

    /** The error for a column that cannot be found, of which a missing header may be the cause. */
    public InputException error(String message) {
        return new InputException(doubt.isEmpty() ? message : message + " " + doubt);
    }

    static Map<String, Integer> positions(List<Field> fields) {
        Map<String, Integer> positions = new HashMap<>();
        for (int index = 0; index < fields.size(); index++) {
            positions.putIfAbsent(fields.get(index).name(), index);
        }
        return positions;
    }

    public Path file() {
        return file;
    }

    public String relation() {
        return relation;
    }

    public List<Field> fields() {
        return fields;
    }

    public List<String> names() {
        return fields.stream().map(Field::name).toList();
    }

    /** The column with exactly this name, or {@link #ABSENT}. */
    public int exactly(String name) {
        return positions.getOrDefault(name, ABSENT);
    }

    /** The column with this name, else the only one that differs just in case, or {@link #ABSENT}. */
    public int find(String typed) {
        if (positions.containsKey(typed)) {
            return positions.get(typed);
        }
        List<Field> alike = fields.stream()
                .filter(field -> field.name().equalsIgnoreCase(typed.strip()))
                .toList();
        return alike.size() == 1 ? positions.get(alike.get(0).name()) : exactly(typed.strip());
    }

    public int require(String typed, Option<?> option) {
        int index = find(typed);
        if (index == ABSENT) {
            String suggestion = Spelling.suggestion(typed, names());
            throw error(file + " has no column '" + typed + "', which " + option + " names."
                            + (suggestion.isEmpty() ? " Its columns are " + Wording.names(names()) + "." : suggestion))
                    .about(option);
        }
        return option == ReadOptions.LABEL_LIST || option == ReadOptions.IGNORE ? index : single(index);
    }

    /** The columns of a repeatable option. A value that is no column's name is a list separated by commas. */
    public List<Integer> requireAll(List<String> typed, Option<?> option) {
        List<Integer> found = new ArrayList<>();
        for (String value : typed) {
            for (String name : find(value) == ABSENT ? value.split(",", -1) : new String[] {value}) {
                found.addAll(namesakes(require(name, option)));
            }
        }
        return found.stream().distinct().toList();
    }

    /** As {@link #requireAll} for one value, passing over the names that are absent. */
    public List<Integer> findAll(String typed) {
        return Stream.of(find(typed) == ABSENT ? typed.split(",") : new String[] {typed})
                .map(this::find)
                .filter(index -> index != ABSENT)
                .flatMap(index -> namesakes(index).stream())
                .toList();
    }

    /** Clus's column of labels, or {@link #ABSENT}. */
    public int hierarchical() {
        for (int index = 0; index < fields.size(); index++) {
            if (fields.get(index).type() == Field.Type.HIERARCHICAL) {
                return index;
            }
        }
        return ABSENT;
    }

    /** Refuses a file that cannot follow this one in a dataset. Its columns may come in another order. */
    public void checkSameColumns(TableHeader other) {
        for (TableHeader[] pair : new TableHeader[][] {{this, other}, {other, this}}) {
            for (Field field : pair[0].fields) {
                int index = pair[1].exactly(field.name());
                if (index == ABSENT
                        || field.isCoded() && pair[1].fields.get(index).type() != field.type()) {
                    throw new InputException("Column '" + field.name() + "' of " + pair[0].file
                            + (index == ABSENT ? " is not in " : " has another type in ") + pair[1].file
                            + ". Files that are read as one dataset need the same columns.");
                }
            }
        }
    }
}
