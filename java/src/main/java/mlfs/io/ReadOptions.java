package mlfs.io;

import java.nio.charset.Charset;
import java.util.List;
import java.util.stream.Stream;
import mlfs.common.InputException;
import mlfs.common.Option;
import mlfs.common.Options;
import mlfs.data.Cells;
import mlfs.data.Kind;
import mlfs.data.text.TextOptions;
import mlfs.io.assembly.FileFormat;
import mlfs.io.csv.SkippedRows;

/** The options that say how files become a dataset. */
public final class ReadOptions {
    /** What becomes of a label with several parents. */
    public enum Dag {
        KEEP,
        TREE;

        @Override
        public String toString() {
            return Option.spelling(this);
        }
    }

    /** A value of {@link #TYPE}. */
    public record ColumnKind(String column, Kind kind) {
        private static final Option<Kind> KIND = Option.choice("type", Kind.class, null, "");

        private static ColumnKind parse(String text) {
            int equals = pair(text, "a column and a kind, as in zip=category").lastIndexOf('=');
            return new ColumnKind(text.substring(0, equals), KIND.parser().apply(text.substring(equals + 1)));
        }

        @Override
        public String toString() {
            return column + "=" + kind;
        }
    }

    public static final Option<String> LABELS = Option.text(
                    "labels",
                    "FILE|COUNT|NAMES",
                    null,
                    "The labels: a MULAN XML file, a text file of parents and their children, SKOS, a count (6 is the"
                            + " first six columns, -6 the last six), or column names separated by commas. By default"
                            + " the XML beside the data, else its header.")
            .repeated();
    public static final Option<String> VOCABULARY = Option.text(
            "vocabulary",
            "FILE",
            null,
            "The labels' names, synonyms and descriptions: a table whose first column is the tag, or SKOS.");
    public static final Option<String> LABEL_LIST = Option.text(
                    "label-list", "COLUMN", null, "A column that lists each row's labels as tags, or several.")
            .repeated();
    public static final Option<String> LABEL_LEVELS = Option.text(
                    "label-levels", "COLUMNS", null, "Columns that each hold one level of a path, from the top down.")
            .repeated();
    public static final Option<String> LABEL_VALUES = Option.text(
                    "label-values", "COLUMNS", null, "Columns in which each value is a label, such as food=good.")
            .repeated();
    public static final Option<Double> LABEL_THRESHOLD = Option.of(
            "label-threshold",
            "NUMBER",
            null,
            "For labels that are shares or scores: a row has the label from this value up.",
            ReadOptions::number);
    public static final Option<String> UNKNOWN_LABEL = Option.text(
                    "unknown-label",
                    "VALUE",
                    null,
                    "A value that means unknown in a label's cell, such as -1, or the word empty for an empty cell.")
            .repeated();
    public static final Option<Boolean> MERGE_ROWS = Option.flag(
            "merge-rows", "Make one row with all the labels of those that share an --id, or else all other cells.");
    public static final Option<String> TAG_SEPARATOR = Option.of(
            "tag-separator",
            "TEXT",
            null,
            "What stands between the tags of --label-list (default: a comma, semicolon or bar).",
            ReadOptions::separator);
    public static final Option<String> PATH_SEPARATOR = Option.of(
            "path-separator",
            "TEXT",
            null,
            "Read tags as paths in a hierarchy: with /, the tag a/b lies under a.",
            ReadOptions::separator);
    public static final Option<String> TEXT = Option.text(
                    "text", "COLUMN", null, "A column of free text, which becomes one 0/1 feature for each word.")
            .repeated();
    public static final Option<Integer> NGRAMS = TextOptions.NGRAMS;
    public static final Option<String> IGNORE = TextOptions.IGNORE;
    public static final Option<String> ID =
            Option.text("id", "COLUMN", null, "A column that names the rows. It is echoed, and is no feature.");
    public static final Option<String> GROUPS =
            Option.text("groups", "COLUMN", null, "A column whose equal values stay in one fold. It is no feature.");
    public static final Option<String> FOLD_COLUMN =
            Option.text("fold-column", "COLUMN", null, "A column that gives each row's fold. It is no feature.");

    /** An option of learning. Reading needs it because the column of groups is a feature too if it is kept. */
    public static final Option<String> KEEP = Option.text(
                    "keep",
                    "COLUMN",
                    null,
                    "Give every label this column, such as a batch or an age, and select the others given it.")
            .repeated();

    public static final Option<Integer> SAMPLE =
            Option.integer("sample", "ROWS", null, 1, "Use this many rows, drawn with --seed and kept in file order.");
    public static final Option<Integer> MIN_LABEL_COUNT =
            Option.integer("min-label-count", "N", "0", 0, "Leave out labels that fewer than N rows have.");
    public static final Option<Boolean> ADD_ANCESTORS =
            Option.flag("add-ancestors", "Repair rows that have a label without its parent.");
    public static final Option<Dag> DAG =
            Option.choice("dag", Dag.class, "keep", "Keep all parents of a label, or only the one with the most rows.");
    public static final Option<Charset> ENCODING = Option.of(
            "encoding", "NAME", "UTF-8", "The data's text encoding, such as windows-1252.", ReadOptions::charset);
    public static final Option<FileFormat> INPUT_FORMAT = Option.choice(
            "input-format",
            FileFormat.class,
            null,
            "The data's format, where text is one text a line (default: by the file's name and first lines).");
    public static final Option<Boolean> NO_HEADER =
            Option.flag("no-header", "The table's first line is a row. Its columns are named 1, 2, 3 and so on.");
    public static final Option<String> SHEET = Option.text(
            "sheet", "NAME", null, "The sheet of a workbook, or the part (train or test) of a MATLAB file.");

    public static final Option<ColumnKind> TYPE = Option.of(
                    "type",
                    "COLUMN=KIND",
                    null,
                    "Say what a column holds: number, category, text, date, list or vector. This also keeps a column"
                            + " that is taken for an id.",
                    ColumnKind::parse)
            .repeated();
    public static final Option<String> MISSING = Option.text(
                    "missing",
                    "WORDS",
                    null,
                    "Further words for a missing cell in a feature, as in -999,unknown. If they include ?, NA or"
                            + " nothing, no others are missing in a category.")
            .repeated();
    public static final Option<String> WHERE = Option.of(
                    "where",
                    "COLUMN=VALUE",
                    null,
                    "Keep only the rows with this value, or with != those without it. Of several values for one column,"
                            + " any will do.",
                    text -> pair(text, "a column and a value, as in answer=accept"))
            .repeated();
    public static final Option<String> RENAME_LABEL = Option.of(
                    "rename-label",
                    "OLD=NEW",
                    null,
                    "Give a label another name. Labels that get the same name are merged.",
                    text -> pair(text, "the old name and the new, as in bugs=bug"))
            .repeated();
    public static final Option<String> DELIMITER = Option.of(
            "delimiter",
            "CHARACTER",
            null,
            "What separates a table's cells, such as ; or tab (default: as its first rows show).",
            ReadOptions::delimiter);
    public static final Option<SkippedRows> SKIP_ROWS = Option.of(
            "skip-rows",
            "N|FROM-TO",
            null,
            "Skip a table's first N rows, or a range such as 2-3, where the top row is 1.",
            SkippedRows::parse);

    /** The options that name columns in which rows list their labels. */
    public static final List<Option<String>> LABEL_LISTS = List.of(LABEL_LIST, LABEL_LEVELS, LABEL_VALUES);

    /** The options that name a column which travels with the rows, and is no feature. */
    public static final List<Option<String>> ASIDES = List.of(ID, GROUPS, FOLD_COLUMN);

    /** The options that only a file with named columns can follow. */
    public static final List<Option<?>> NAMING_COLUMNS = List.of(
            LABEL_LIST,
            LABEL_LEVELS,
            LABEL_VALUES,
            LABEL_THRESHOLD,
            UNKNOWN_LABEL,
            MERGE_ROWS,
            TEXT,
            ID,
            GROUPS,
            FOLD_COLUMN,
            WHERE,
            MISSING,
            DELIMITER,
            SKIP_ROWS);

    /** The options that speak of one file, and say nothing of the rows that its model will be given. */
    public static final List<Option<?>> OF_ONE_FILE = List.of(
            LABELS, VOCABULARY, ID, GROUPS, FOLD_COLUMN, ENCODING, INPUT_FORMAT, SHEET, DELIMITER, SKIP_ROWS, WHERE);

    public static final List<Option<?>> ALL = Stream.<List<? extends Option<?>>>of(
                    List.of(LABELS),
                    LABEL_LISTS,
                    List.of(VOCABULARY),
                    List.of(TAG_SEPARATOR, PATH_SEPARATOR, LABEL_THRESHOLD, UNKNOWN_LABEL, RENAME_LABEL, MERGE_ROWS),
                    List.of(TEXT, TYPE, MISSING, WHERE),
                    TextOptions.ALL,
                    ASIDES,
                    List.of(SAMPLE, MIN_LABEL_COUNT, ADD_ANCESTORS, DAG, ENCODING, INPUT_FORMAT),
                    List.of(DELIMITER, SKIP_ROWS, NO_HEADER, SHEET))
            .<Option<?>>flatMap(List::stream)
            .toList();

    private ReadOptions() {}

    /** Whether rows list their labels, so that these have no column each. */
    public static boolean listsLabels(Options options) {
        return LABEL_LISTS.stream().anyMatch(options::has);
    }

    /** The options with each column that {@link #TYPE} calls a text among those of {@link #TEXT}. */
    public static Options withTypedTexts(Options options) {
        Stream<String> typed = options.all(TYPE).stream()
                .filter(type -> type.kind() == Kind.TEXT)
                .map(ColumnKind::column);
        return options.withAll(
                TEXT,
                Stream.concat(options.all(TEXT).stream(), typed).distinct().toList());
    }

    /** Refuses an option that describes a column which no option names. */
    public static void checkDetails(Options options) {
        requireFor(TAG_SEPARATOR, LABEL_LIST, options);
        if (!options.has(LABEL_LEVELS)) {
            requireFor(PATH_SEPARATOR, LABEL_LIST, options);
        }
        TextOptions.ALL.stream()
                .filter(option -> option != IGNORE)
                .forEach(option -> requireFor(option, TEXT, options));
    }

    private static void requireFor(Option<?> detail, Option<?> column, Options options) {
        if (options.changes(detail) && !options.has(column)) {
            throw new InputException(detail + " applies to the column that " + column + " names. Give " + column + ".")
                    .about(detail, column);
        }
    }

    private static String pair(String text, String what) {
        if (text.indexOf('=') < 1) {
            throw new InputException("Give " + what + ".");
        }
        return text;
    }

    private static String delimiter(String text) {
        String character =
                text.equalsIgnoreCase("tab") || text.equals("\\t") ? "\t" : text.equalsIgnoreCase("space") ? " " : text;
        if (!character.matches("[^\"\r\n]") || character.length() > 1) {
            throw new InputException("Give one character other than a quote, or the word tab or space.");
        }
        return character;
    }

    private static String separator(String text) {
        if (text.isEmpty()) {
            throw new InputException("Give at least one character.");
        }
        return text;
    }

    private static double number(String text) {
        double number = Cells.number(text.strip());
        if (!Double.isFinite(number)) {
            throw new InputException("Give a number, such as 0.5.");
        }
        return number;
    }

    private static Charset charset(String name) {
        try {
            return Charset.forName(name);
        } catch (IllegalArgumentException e) {
            throw new InputException("Name an encoding such as UTF-8, UTF-16, windows-1252 or latin1.", e);
        }
    }
}
