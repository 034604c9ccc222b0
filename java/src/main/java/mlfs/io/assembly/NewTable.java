package mlfs.io.assembly;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import mlfs.common.Job;
import mlfs.common.Options;
import mlfs.data.Alignment;
import mlfs.data.Column;
import mlfs.data.Dataset;
import mlfs.data.Feature;
import mlfs.data.Hierarchy;
import mlfs.data.Schema;
import mlfs.data.UnknownTags;
import mlfs.io.ReadOptions;
import mlfs.io.labels.LabelColumns;
import mlfs.io.labels.LabelList;
import mlfs.io.labels.ListedLabels;
import mlfs.io.source.TextFile;
import mlfs.io.table.RawTable;
import mlfs.io.table.TableHeader;
import mlfs.io.table.UntypedColumn;

/** Reads a table of rows to test or predict on. The schema of the training data decides what its columns are. */
final class NewTable {
    private final TableHeader header;
    private final Options options;
    private final Schema schema;
    private final BitSet needed;
    private final Job job;
    private final Map<Feature, Integer> features = new LinkedHashMap<>();
    private final Map<String, Integer> labels = new LinkedHashMap<>();
    private final Map<String, Integer> textColumns = new LinkedHashMap<>();
    private final Map<String, Integer> asides = new LinkedHashMap<>();
    private final LabelList labelList;

    /** The columns by which repeated rows are found; empty unless they are merged. */
    private final BitSet describing = new BitSet();

    private final Alignment alignment;

    NewTable(TableHeader header, Options options, Schema schema, BitSet needed, boolean truth, Job job) {
        this.header = header;
        this.options = options;
        this.schema = schema;
        this.needed = needed;
        this.job = job;
        alignment = new Alignment(schema, needed);
        findFeatures();
        for (String typed : options.all(ReadOptions.TEXT)) {
            header.findAll(typed)
                    .forEach(index -> textColumns.put(header.fields().get(index).name(), index));
        }
        asides.putAll(textColumns);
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

    private void findFeatures() {
        List<String> absent = new ArrayList<>();
        needed.stream().mapToObj(schema.features()::get).forEach(feature -> {
            // A converted file has a column for each word, and none for the text.
            boolean fromText = feature.isWord() && header.exactly(feature.name()) == TableHeader.ABSENT;
            String name = fromText ? feature.textColumn() : feature.name();
            int index = header.exactly(name);
            if (index == TableHeader.ABSENT) {
                absent.add(name);
            } else if (fromText) {
                textColumns.put(name, index);
            } else {
                features.put(feature, index);
            }
        });
        if (!absent.isEmpty()) {
            throw Alignment.absentFeatures(header.file().toString(), absent, header.names());
        }
    }

    /** Tags and Clus's labels may share a name with a feature, and the column is then the feature's. */
    private void findLabelColumns() {
        Set<String> featureNames = new HashSet<>();
        schema.features()
                .forEach(feature -> featureNames.add(feature.isWord() ? feature.textColumn() : feature.name()));
        for (String label : schema.labels().names()) {
            if (header.exactly(label) != TableHeader.ABSENT && !featureNames.contains(label)) {
                labels.put(label, header.exactly(label));
            }
        }
    }

    private boolean hasLabels() {
        return labelList != null || !labels.isEmpty();
    }

    /** The columns whose text must be kept. */
    BitSet asText() {
        BitSet asText = new BitSet();
        for (Map<?, Integer> cells : List.of(features, labels)) {
            cells.values().stream()
                    .filter(index -> !header.fields().get(index).isCoded())
                    .forEach(asText::set);
        }
        textColumns.values().forEach(asText::set);
        asides.values().forEach(asText::set);
        if (labelList != null) {
            labelList.columns().forEach(asText::set);
        }
        describing.stream()
                .filter(index -> !header.fields().get(index).isCoded())
                .forEach(asText::set);
        return asText;
    }

    private LabelledTable labelled(RawTable table) {
        if (labelList == null) {
            Hierarchy flat = Hierarchy.flat(List.copyOf(labels.keySet()));
            return new LabelledTable(table, flat, LabelColumns.read(table, labels.values(), options, job));
        }
        ListedLabels listed = labelList.read(table, Set.copyOf(schema.labels().names()), header.file(), options, job);
        ListedLabels known = listed.knownTo(schema.labels());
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
        List<Feature> given = new ArrayList<>();
        List<Column> columns = new ArrayList<>();
        features.forEach((wanted, index) -> {
            UntypedColumn.Typed typed = table.feature(index, wanted.isNumeric());
            given.add(typed.feature());
            columns.add(typed.cells());
        });
        table.decimalMark().warnIfInDoubt(job);
        String name = TextFile.stem(header.file());
        Schema own = new Schema(given, labelled.hierarchy());
        int rows = table.rowCount();
        Dataset aligned = alignment.apply(
                new Dataset(name, own, rows, columns, labelled.labels(), null, texts(textColumns, table)), job);
        return new Dataset(
                name, schema, rows, aligned.features(), aligned.labels(), table.weights(), texts(asides, table));
    }

    private static Map<String, List<String>> texts(Map<String, Integer> indexes, RawTable table) {
        Map<String, List<String>> texts = new LinkedHashMap<>();
        indexes.forEach((name, index) -> texts.put(name, table.texts()[index]));
        return texts;
    }
}
