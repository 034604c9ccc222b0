package mlfs.io.assembly;

import java.nio.file.Path;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import mlfs.common.Job;
import mlfs.common.Options;
import mlfs.data.Column;
import mlfs.data.Hierarchy;
import mlfs.data.RowSets;
import mlfs.io.ReadOptions;
import mlfs.io.labels.HierarchyFile;
import mlfs.io.labels.LabelColumns;
import mlfs.io.labels.LabelDeclaration;
import mlfs.io.labels.ListedLabels;
import mlfs.io.labels.Verdicts;
import mlfs.io.source.Wording;
import mlfs.io.table.RawTable;
import mlfs.io.table.TableHeader;

/** A table with the labels that were read from it. */
record LabelledTable(RawTable table, Hierarchy hierarchy, List<Column> labels) {
    /** An unknown cell is stored, as a positive one is. */
    private static final long MOST_UNKNOWN_CELLS = 10_000_000;

    static LabelledTable forTraining(RawTable table, ColumnRoles roles, Options options, Job job) {
        LabelledTable labelled = read(table, roles, options, job);
        int id = roles.asides.getOrDefault(options.get(ReadOptions.ID), TableHeader.ABSENT);
        RepeatedRows repeats = new RepeatedRows(labelled, id, roles.describing());
        if (roles.labelList != null && !roles.text.isEmpty() && labelled.hasOneTagARow()) {
            labelled.warnOfContinuedRows(roles.text, job);
        }
        if (options.get(ReadOptions.MERGE_ROWS)) {
            return repeats.merged();
        }
        // Without an id or a text, rows may well be equal by chance.
        if (id != TableHeader.ABSENT || roles.labelList != null && !roles.text.isEmpty() && labelled.hasOneTagARow()) {
            repeats.warn(id == TableHeader.ABSENT ? roles.text.stream() : IntStream.of(id), job);
        }
        return labelled;
    }

    private static LabelledTable read(RawTable table, ColumnRoles roles, Options options, Job job) {
        if (roles.labelList == null) {
            List<Integer> fields =
                    roles.labels.names().stream().map(roles.header::exactly).toList();
            return new LabelledTable(table, roles.labels, LabelColumns.read(table, fields, options, job));
        }
        Set<String> declared = roles.labels == null ? Set.of() : Set.copyOf(roles.labels.names());
        ListedLabels listed = roles.labelList.read(table, declared, roles.header.file(), options, job);
        if (Verdicts.areIn(table, roles.verdicts)) {
            listed = Verdicts.apply(listed, table, roles.verdicts, roles.labelList, job);
            roles.leaveOut(roles.verdicts, "verdicts on the labels");
        }
        if (roles.labels != null) {
            Path file = LabelDeclaration.namedFile(options).orElseThrow();
            listed = listed.declaredBy(file, roles.labels, table.places());
            HierarchyFile.warnOfUnusedLabels(file, listed, job);
        }
        Optional<Hierarchy> concepts =
                LabelDeclaration.ofSkos(listed.hierarchy().names(), options, job);
        if (concepts.isPresent()) {
            listed = listed.declaredBy(
                    LabelDeclaration.namedFile(options).orElseThrow(), concepts.get(), table.places());
        }
        if ((long) listed.unknownRows().length * listed.hierarchy().size() > MOST_UNKNOWN_CELLS) {
            return withoutUnknownRows(table, listed, job);
        }
        return new LabelledTable(table, listed.hierarchy(), listed.columns());
    }

    private static LabelledTable withoutUnknownRows(RawTable table, ListedLabels listed, Job job) {
        job.notice("Left out " + Wording.count(listed.unknownRows().length, "row") + " with unknown labels. Nothing is"
                + " learnt from them, and each would take room for all "
                + listed.hierarchy().size() + " labels.");
        int[] kept = RowSets.difference(IntStream.range(0, table.rowCount()).toArray(), listed.unknownRows());
        return new LabelledTable(
                table.within(kept),
                listed.hierarchy(),
                listed.positives().stream().map(label -> label.within(kept)).toList());
    }

    /** A sheet with merged cells has an item's text only in the first of its rows. */
    private void warnOfContinuedRows(BitSet text, Job job) {
        int[] continued = labels.stream()
                .flatMapToInt(label -> IntStream.of(label.presentRows()))
                .filter(row -> row > 0
                        && text.stream()
                                .allMatch(
                                        column -> table.texts()[column].get(row).isEmpty()))
                .sorted()
                .distinct()
                .toArray();
        if (continued.length > 1) {
            job.notice(table.places().apply(continued[0]) + " is the first of " + continued.length + " rows with a tag"
                    + " but no text. If they belong to the row above, as merged cells do, repeat its text in them and"
                    + " add " + ReadOptions.MERGE_ROWS);
        }
    }

    boolean hasOneTagARow() {
        return IntStream.range(0, labels.size())
                        .filter(label -> hierarchy.children(label).length == 0)
                        .mapToLong(label -> labels.get(label).presentRows().length)
                        .sum()
                <= table.rowCount();
    }
}
