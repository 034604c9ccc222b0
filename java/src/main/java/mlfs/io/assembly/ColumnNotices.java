package mlfs.io.assembly;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import mlfs.common.Job;
import mlfs.data.Column;
import mlfs.data.Dataset;
import mlfs.data.Feature;
import mlfs.io.ReadOptions;
import mlfs.io.source.Wording;
import mlfs.io.table.Field;
import mlfs.io.table.UntypedColumn;

/** Tells the user what became of a table's columns, where they may want something else, and the flags for it. */
final class ColumnNotices {
    private static final int MANY_VALUES = 50;
    private static final int ROWS_THAT_SHOW_COUNTING = 20;
    private static final int LABELS_THAT_SHOW_UNIQUENESS = 5;
    private static final double NEARLY_ALL = 0.8;
    private static final Pattern TRIMMINGS = Pattern.compile("^[#'\"]|['\".]$|(?<=\\d)\\.0$");

    private final Job job;
    private final List<String> strings = new ArrayList<>();
    private final List<String> unusable = new ArrayList<>();
    private final List<String> unique = new ArrayList<>();
    private final List<String> manyValued = new ArrayList<>();
    private final List<String> counters = new ArrayList<>();

    ColumnNotices(Job job) {
        this.job = job;
    }

    void leftOutByType(Field field) {
        (field.type() == Field.Type.STRING ? strings : unusable).add(field.name());
    }

    void leftOutAsUnique(Field field) {
        unique.add(field.name());
    }

    void inferred(UntypedColumn.Typed typed, int rowCount) {
        Feature feature = typed.feature();
        Column cells = typed.cells();
        if (feature.values().size() > MANY_VALUES) {
            manyValued.add(feature.name());
        }
        if (feature.isNumeric()
                && rowCount >= ROWS_THAT_SHOW_COUNTING
                && IntStream.range(1, rowCount).allMatch(row -> cells.at(row) == cells.at(row - 1) + 1)) {
            counters.add(feature.name());
        }
        warnOfLookalikes("values of " + Wording.quoted(feature.name()), feature.values());
    }

    void give(Dataset data) {
        if (!strings.isEmpty()) {
            job.notice("String attributes are no features, so these are left out: " + Wording.names(strings)
                    + ". To use their words, add " + Wording.flags(ReadOptions.TEXT, strings));
        }
        if (!unusable.isEmpty()) {
            job.notice("Date and relational attributes are no features, so these are left out: "
                    + Wording.names(unusable) + ".");
        }
        if (!unique.isEmpty()) {
            job.notice("Left out, because most values are unique: " + Wording.names(unique)
                    + ". Only if you want their words as features, add " + Wording.flags(ReadOptions.TEXT, unique));
        }
        if (!manyValued.isEmpty()) {
            job.notice("Scores favour columns with many values, and these have over " + MANY_VALUES + ": "
                    + Wording.names(manyValued) + ". To use their words instead, add "
                    + Wording.flags(ReadOptions.TEXT, manyValued) + "; to leave them out, add "
                    + Wording.flags(ReadOptions.IGNORE, manyValued));
        }
        List<String> others = data.schema().features().stream()
                .filter(feature -> !feature.isWord())
                .map(Feature::name)
                .toList();
        if (!others.isEmpty() && others.size() < data.featureCount()) {
            job.notice("The other columns are features too, and may outrank the words. To rank words alone, add "
                    + Wording.flags(ReadOptions.IGNORE, others));
        } else if (!counters.isEmpty()) {
            job.notice("A column that only counts the rows is a feature here. To leave it out, add "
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
