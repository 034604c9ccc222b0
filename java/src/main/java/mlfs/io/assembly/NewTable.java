package mlfs.io.assembly;

import java.util.BitSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import mlfs.common.Job;
import mlfs.common.Options;
import mlfs.data.Alignment;
import mlfs.data.Dataset;
import mlfs.data.Hierarchy;
import mlfs.data.Schema;
import mlfs.data.UnknownTags;
import mlfs.io.ReadOptions;
import mlfs.io.labels.LabelColumns;
import mlfs.io.labels.LabelList;
import mlfs.io.labels.LabelNames;
import mlfs.io.labels.ListedLabels;
import mlfs.io.labels.Verdicts;
import mlfs.io.source.TextFile;
import mlfs.io.table.RawTable;
import mlfs.io.table.TableHeader;
import mlfs.io.table.Wanted;

/** Reads a table of rows to test or predict on. The schema of the training data decides what its columns are. */
final class NewTable {
    private final TableHeader header;
    private final Options options;
    private final Schema schema;

    private final Job job;
    private final ModelColumns features;
    private final LabelNames names;
    private final Map<String, Integer> labels = new LinkedHashMap<>();

    private final Map<String, Integer> asides = new LinkedHashMap<>();
    private final LabelList labelList;

    /** The columns by which repeated rows are found; empty unless they are merged. */
    private final BitSet describing = new BitSet();

    private final Alignment alignment;

    NewTable(TableHeader header, Options options, Schema schema, BitSet needed, boolean truth, Job job) {
        this.header = header;
        this.options = options;
        this.schema = schema;

        this.job = job;
        alignment = new Alignment(schema, needed);
        features = new ModelColumns(header, schema, needed);
        names = new LabelNames(options);
        asides.putAll(features.texts());
        for (String typed : options.all(ReadOptions.TEXT)) {
            header.findAll(typed)
                    .forEach(index -> asides.put(header.fields().get(index).name(), index));
        }

        labelList = truth ? LabelList.ifPresent(header, options).orElse(null) : null;
        if (truth && labelList == null) {
            findLabelColumns();
        }
        if (options.has(ReadOptions.ID)) {
            asides.put(options.get(ReadOptions.ID), header.require(options.get(ReadOptions.ID), ReadOptions.ID));
        }
        String groups = options.get(ReadOptions.GROUPS);
        if (groups != null && header.find(groups) != TableHeader.ABSENT) {
            asides.put(groups, header.find(groups));
        }
        if (hasLabels() && options.get(ReadOptions.MERGE_ROWS)) {
            describing.set(0, header.fields().size());
            (labelList == null ? labels.values() : labelList.columns()).forEach(describing::clear);
            options.all(ReadOptions.IGNORE)
                    .forEach(typed -> header.findAll(typed).forEach(describing::clear));
        }
    }

    /** Tags and Clus's labels may share a name with a feature, and the column is then the feature's. */
    private void findLabelColumns() {
        Set<String> featureNames = new HashSet<>();
        schema.features().forEach(feature -> featureNames.add(feature.input().name()));
        for (String label : names.spellings(schema.labels().names())) {
            if (header.exactly(label) != TableHeader.ABSENT && !featureNames.contains(label)) {
                labels.put(label, header.exactly(label));
            }
        }
    }

    private boolean hasLabels() {
        return labelList != null || !labels.isEmpty();
    }

    Wanted wanted() {
        Wanted wanted = features.wanted();
        for (int index : labels.values()) {
            (header.fields().get(index).isCoded() ? wanted.inAnyForm() : wanted.asText()).set(index);
        }
        asides.values().forEach(wanted.asText()::set);
        if (labelList != null) {
            labelList.columns().forEach(wanted.asText()::set);
        }
        if (Verdicts.candidate(header, labelList) != TableHeader.ABSENT) {
            wanted.asText().set(Verdicts.candidate(header, labelList));
        }
        wanted.inAnyForm().or(describing);
        return wanted;
    }

    private LabelledTable labelled(RawTable table) {
        if (labelList == null) {
            Hierarchy flat = Hierarchy.flat(List.copyOf(labels.keySet()));
            ListedLabels own = names.apply(
                    new ListedLabels(flat, LabelColumns.read(table, labels.values(), options, job), new int[0]));
            return new LabelledTable(table, own.hierarchy(), own.columns());
        }
        ListedLabels listed =
                labelList.read(table, names.spellings(schema.labels().names()), header.file(), options, job);
        int verdicts = Verdicts.candidate(header, labelList);
        if (Verdicts.areIn(table, verdicts)) {
            listed = Verdicts.apply(listed, table, verdicts, labelList, job);
            describing.clear(verdicts);
        }
        ListedLabels known = names.apply(listed).knownTo(schema.labels());
        return new LabelledTable(table, known.hierarchy(), known.columns());
    }

    Dataset dataset(RawTable table) {
        LabelledTable labelled = labelled(table);
        if (!describing.isEmpty()) {
            int id = asides.getOrDefault(options.get(ReadOptions.ID), TableHeader.ABSENT);
            labelled = new RepeatedRows(labelled, id, describing).merged();
        }
        Dataset data = aligned(labelled);
        return hasLabels()
                ? Preparation.withTrueAncestors(
                        UnknownTags.with(data, labelled.hierarchy(), labelled.labels()),
                        options,
                        labelled.table().places())
                : data;
    }

    private Dataset aligned(LabelledTable labelled) {
        RawTable table = labelled.table();
        String name = TextFile.stem(header.file());
        int rows = table.rowCount();
        Dataset own = features.read(name, table, options, job);
        Dataset aligned = alignment.apply(own.withLabels(labelled.hierarchy(), labelled.labels()), job);
        return new Dataset(
                name, schema, rows, aligned.features(), aligned.labels(), table.weights(), texts(asides, table));
    }

    private static Map<String, List<String>> texts(Map<String, Integer> indexes, RawTable table) {
        Map<String, List<String>> texts = new LinkedHashMap<>();
        indexes.forEach((name, index) -> texts.put(name, table.texts()[index]));
        return texts;
    }
}
