package mlfs.io.labels;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import mlfs.common.Job;
import mlfs.data.Column;
import mlfs.io.ReadOptions;
import mlfs.io.table.RawTable;
import mlfs.io.table.TableHeader;

/**
 * Prodigy's column of verdicts. Under {@code label} a row names the one label that was asked about, and the verdict is
 * its yes or no. Under any other name it lists what was chosen, which counts only if the row was accepted.
 */
public final class Verdicts {
    private static final String COLUMN = "answer";
    private static final String ACCEPT = "accept";
    private static final String REJECT = "reject";
    private static final Set<String> ALL = Set.of(ACCEPT, REJECT, "ignore");

    private Verdicts() {}

    /** The column that may hold verdicts on these tags, or {@link TableHeader#ABSENT}. */
    public static int candidate(TableHeader header, LabelList tags) {
        int index = header.exactly(COLUMN);
        return tags == null
                        || tags.option() != ReadOptions.LABEL_LIST
                        || tags.columns().contains(index)
                ? TableHeader.ABSENT
                : index;
    }

    public static boolean areIn(RawTable table, int index) {
        return index != TableHeader.ABSENT && ALL.containsAll(table.text(index));
    }

    /** The labels as the verdicts leave them. */
    public static ListedLabels apply(ListedLabels listed, RawTable table, int index, LabelList tags, Job job) {
        List<String> verdicts = table.text(index);
        if (verdicts.stream().allMatch(ACCEPT::equals)) {
            return listed;
        }
        boolean asked = table.fields().get(tags.columns().get(0)).name().equals("label");
        job.notice("The column 'answer' holds verdicts. "
                + (asked
                        ? "With accept a row has its label, with reject it does not, and its other labels are unknown."
                        : "Only with accept does a row have its labels; with reject or ignore they are unknown.")
                + " To read the accepted rows alone, add " + ReadOptions.WHERE + " answer=accept");
        List<Column> labels = new ArrayList<>();
        for (Column named : listed.positives()) {
            Column.Builder label = new Column.Builder();
            for (int row = 0; row < verdicts.size(); row++) {
                boolean answered = !asked || named.at(row) == 1;
                if (answered && verdicts.get(row).equals(ACCEPT)) {
                    label.add(row, named.at(row));
                } else if (!(asked && answered && verdicts.get(row).equals(REJECT))) {
                    label.add(row, Double.NaN);
                }
            }
            labels.add(label.build());
        }
        return new ListedLabels(listed.hierarchy(), labels, listed.unknownRows());
    }
}
