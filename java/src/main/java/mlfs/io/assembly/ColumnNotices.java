package mlfs.io.assembly;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import mlfs.common.Job;
import mlfs.data.Dataset;
import mlfs.data.Feature;
import mlfs.data.Ids;
import mlfs.data.Kind;
import mlfs.io.ReadOptions;
import mlfs.io.source.Wording;
import mlfs.io.table.Typed;

/** Tells the user what became of a table's columns, where they may want something else, and the flags for it. */
final class ColumnNotices {
    /** Why a column that no option names is left out. */
    enum Reason {
        STRING("a string attribute"),
        NESTED("nested values"),
        UNIQUE("mostly unique, as an id or a text is"),
        NUMBERING("numbers the rows, as an id does");

        private final String words;

        Reason(String words) {
            this.words = words;
        }

        @Override
        public String toString() {
            return words;
        }
    }

    private static final int MANY_VALUES = 50;

    private static final int LABELS_THAT_SHOW_UNIQUENESS = 5;
    private static final double NEARLY_ALL = 0.8;
    private static final Pattern TRIMMINGS = Pattern.compile("^[#'\"]|['\".]$|(?<=\\d)\\.0$");

    private final Job job;
    private final Map<Reason, List<String>> leftOut = new EnumMap<>(Reason.class);
    private final List<String> manyValued = new ArrayList<>();
    private final List<String> counters = new ArrayList<>();

    ColumnNotices(Job job) {
        this.job = job;
    }

    void leftOut(String column, Reason reason) {
        leftOut.computeIfAbsent(reason, key -> new ArrayList<>()).add(column);
    }

    /** Takes note of a number or a category whose kind no option gave. */
    void kept(Typed typed, int rowCount) {
        Feature feature = typed.feature();
        if (feature.kind() == Kind.NUMBER) {
            if (Ids.isInOrder(typed.cells(), rowCount)) {
                counters.add(feature.name());
            }
            return;
        }
        if (feature.values().size() > MANY_VALUES) {
            manyValued.add(feature.name());
        }
        warnOfLookalikes("values of " + Wording.quoted(feature.name()), feature.values());
    }

    void tellWhatIsLeftOut() {
        leftOut.forEach((reason, columns) -> job.notice(
                switch (reason) {
                    case STRING ->
                        "String attributes are no features, so these are left out: " + Wording.names(columns)
                                + ". To use their words, add " + Wording.flags(ReadOptions.TEXT, columns);
                    case NESTED ->
                        "Left out, because their cells hold nested lists or objects: " + Wording.names(columns)
                                + ". To use their words, add " + Wording.flags(ReadOptions.TEXT, columns);
                    case UNIQUE ->
                        "Left out, because most values are unique: " + Wording.names(columns) + ". To keep them as"
                                + " categories, add " + typed(columns, Kind.CATEGORY)
                                + "; only if you want their words as features, add "
                                + Wording.flags(ReadOptions.TEXT, columns);
                    case NUMBERING ->
                        "Left out, because such a column only counts the rows or names them, as an id does: "
                                + Wording.names(columns) + ". If it is a measurement, add "
                                + typed(columns, Kind.NUMBER);
                }));
    }

    private static String typed(List<String> columns, Kind kind) {
        return Wording.flags(
                ReadOptions.TYPE,
                columns.stream().map(name -> name + "=" + kind).toList());
    }

    void warnOfDoubts(Dataset data) {
        if (!manyValued.isEmpty()) {
            job.notice("Scores favour columns with many values, and these have over " + MANY_VALUES + ": "
                    + Wording.names(manyValued) + ". To use their words instead, add "
                    + Wording.flags(ReadOptions.TEXT, manyValued) + "; to leave them out, add "
                    + Wording.flags(ReadOptions.IGNORE, manyValued));
        }
        List<String> others = data.schema().features().stream()
                .filter(feature -> !feature.isWord())
                .map(feature -> feature.input().name())
                .distinct()
                .toList();
        if (!others.isEmpty() && data.schema().features().stream().anyMatch(Feature::isWord)) {
            job.notice("The other columns are features too, and may outrank the words. To rank words alone, add "
                    + Wording.flags(ReadOptions.IGNORE, others));
        } else if (!counters.isEmpty()) {
            job.notice(
                    "The rows are sorted by a column of whole numbers, which is kept as a feature. If it is an id, add "
                            + Wording.flags(ReadOptions.IGNORE, counters));
        }
        warnOfLookalikes("labels", data.hierarchy().names());
        warnOfBlankNegatives(data);
        warnOfUniqueLabels(data);
        warnOfFullRows(data);
    }

    private void warnOfLookalikes(String what, List<String> names) {
        Map<String, String> byLook = new HashMap<>();
        for (String name : names) {
            String other = byLook.putIfAbsent(look(name), name);
            if (other != null) {
                job.notice("Some " + what
                        + " differ only in letter case, Unicode form, a mark at one end or a final .0, such as "
                        + Wording.names(List.of(other, name))
                        + ". They are kept apart; spell them alike if they are the same.");
                return;
            }
        }
    }

    private static String look(String name) {
        String plain = Normalizer.normalize(name, Normalizer.Form.NFKC).toLowerCase(Locale.ROOT);
        return TRIMMINGS.matcher(plain).replaceAll("");
    }

    private void warnOfBlankNegatives(Dataset data) {
        List<String> neverZero = IntStream.range(0, data.labelCount())
                .filter(label -> data.labels().get(label).size() == data.rowCount()
                        && !data.labels().get(label).isBinary())
                .mapToObj(data.hierarchy()::name)
                .toList();
        if (!neverZero.isEmpty() && data.hasGroundTruth()) {
            job.notice("These labels have unknown cells and are never 0: " + Wording.names(neverZero)
                    + ". Write 0 where a row does not have the label.");
        }
    }

    private void warnOfFullRows(Dataset data) {
        if (data.labelCount() > 1
                && data.rowCount() > 2
                && data.labels().stream().allMatch(label -> label.presentRows().length == data.rowCount())) {
            job.notice("Every row has every label. If the file also says which of them apply, save only those, or"
                    + " give each label a column.");
        }
    }

    private void warnOfUniqueLabels(Dataset data) {
        long unique = data.labels().stream()
                .filter(label -> label.presentRows().length == 1)
                .count();
        if (unique >= LABELS_THAT_SHOW_UNIQUENESS && unique >= NEARLY_ALL * data.labelCount()) {
            job.notice("Nearly every label has only one row (" + unique + " of " + data.labelCount() + "), which is too"
                    + " few to learn from. Check that the labels' column is not an id or a text, and that its tags are"
                    + " split where they should be.");
        }
    }
}
