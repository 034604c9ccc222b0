package mlfs.bridge;

import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import com.fasterxml.jackson.core.type.TypeReference;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import mlfs.common.InputException;
import mlfs.common.Json;
import mlfs.data.Column;
import mlfs.data.Dataset;
import mlfs.data.Feature;
import mlfs.data.Hierarchy;
import mlfs.data.InputColumn;
import mlfs.data.Kind;
import mlfs.data.LabelVocabulary;
import mlfs.data.Labels;
import mlfs.data.Schema;
import mlfs.data.WekaView;
import mlfs.data.text.TextFeatures;
import mlfs.data.text.TextRecipe;
import mlfs.data.text.Tokenizer;
import mlfs.evaluation.DatasetStatistics;
import mlfs.io.DataFiles;
import mlfs.io.assembly.Vocabularies;
import mlfs.io.table.MemoryTable;
import weka.core.Instances;

/** Makes datasets from files, arrays and Weka's instances, and takes them apart again. */
public final class Datasets {
    /**
     * All of a dataset but its cells.
     *
     * @param features null for x0, x1, ... with the types that their cells suggest
     */
    record Header(
            String name,
            int rows,
            List<Declared> features,
            List<String> labels,
            Map<String, List<String>> hierarchy,
            Map<String, List<String>> asides,
            boolean addAncestors,
            boolean sparse,
            Map<String, LabelVocabulary.Entry> vocabulary) {}

    /** A {@link Feature} whose {@code values} are null for its cells to decide. A plain one has no input. */
    @JsonFormat(shape = JsonFormat.Shape.ARRAY)
    @JsonPropertyOrder({"name", "values", "textColumn", "input"})
    record Declared(String name, List<String> values, String textColumn, Input input) {}

    /** An {@link InputColumn} that is no text. */
    @JsonFormat(shape = JsonFormat.Shape.ARRAY)
    @JsonPropertyOrder({"name", "kind", "missing", "width", "dayFirst"})
    record Input(String name, Kind kind, List<String> missing, int width, Boolean dayFirst) {
        static Input of(InputColumn input) {
            return new Input(input.name(), input.kind(), input.missing(), input.width(), input.dayFirst());
        }

        InputColumn column() {
            return new InputColumn(name, kind, missing, null, width, dayFirst);
        }
    }

    record Summary(
            String name,
            int rows,
            int features,
            List<String> labels,
            Map<String, List<String>> hierarchy,
            boolean sparse) {}

    private Datasets() {}

    public static Call read(String[] files, String options) {
        return Call.start(options, (given, job) -> DataFiles.read(paths(files), given, job));
    }

    public static Call prepare(Dataset data, String options) {
        return Call.start(options, (given, job) -> DataFiles.prepare(data, given, job));
    }

    public static String dependencies(String[] files, String options) {
        List<Path> all = DataFiles.dependencies(paths(files), OptionTable.parse(options));
        return Json.of(all.stream().map(Path::toString).toList());
    }

    static List<Path> paths(String[] files) {
        return Stream.of(files).map(Path::of).toList();
    }

    /** On the caller's thread: the cells have crossed already, and a small call would notice another thread. */
    public static Dataset of(String header, Matrix features, Matrix labels, double[] weights) {
        return HeapReserve.around(
                () -> join(Requests.read(header, new TypeReference<>() {}), features, labels, weights));
    }

    /** The features and asides of a dataset, with the labels and the rest that the header gives. */
    public static Dataset labelled(Dataset features, String header, Matrix labels, double[] weights) {
        return join(Requests.read(header, new TypeReference<>() {}), features, labels, weights);
    }

    private static Dataset join(Header header, Matrix features, Matrix labels, double[] weights) {
        List<Feature> described = IntStream.range(0, features.columns().size())
                .mapToObj(index -> feature(header, index, features.columns().get(index)))
                .toList();
        Schema schema = new Schema(described, Hierarchy.flat(List.of()));
        return join(
                header,
                new Dataset("", schema, header.rows(), features.columns(), List.of(), null, header.asides()),
                labels,
                weights);
    }

    private static Dataset join(Header header, Dataset features, Matrix labels, double[] weights) {
        Schema schema = new Schema(
                features.schema().features(),
                Hierarchy.of(header.labels(), header.hierarchy()).with(new LabelVocabulary(header.vocabulary())),
                header.sparse());
        Dataset data = new Dataset(
                header.name(),
                schema,
                header.rows(),
                features.features(),
                labels.columns(),
                weights,
                features.asides());
        return header.addAncestors()
                ? data.withLabels(schema.labels(), Labels.withAncestors(schema.labels(), data.labels()))
                : consistent(data);
    }

    private static Feature feature(Header header, int index, Column cells) {
        Declared declared = header.features() == null
                ? new Declared("x" + index, null, null, null)
                : header.features().get(index);
        if (declared.input() != null) {
            return new Feature(
                    declared.name(), declared.values(), declared.input().column());
        }
        if (declared.values() != null) {
            return declared.textColumn() == null
                    ? Feature.nominal(declared.name(), declared.values())
                    : new Feature(declared.name(), declared.values(), declared.textColumn(), Tokenizer.CURRENT);
        }
        return cells.isZeroOne() ? Feature.zeroOne(declared.name()) : Feature.numeric(declared.name());
    }

    public static Call fromInstances(Instances instances, String[] labels, String parents) {
        Hierarchy hierarchy = Hierarchy.of(List.of(labels), Requests.lists(parents));
        return Call.start("{}", (none, job) -> consistent(WekaView.toDataset(instances, hierarchy, job)));
    }

    public static String declaredLabels(String xmlFile) {
        return namesAndParents(DataFiles.labelsXml(Path.of(xmlFile)));
    }

    public static String declaredLabels(Instances instances) {
        return namesAndParents(DataFiles.declaredLabels(instances)
                .orElseThrow(() -> new InputException("The relation '" + instances.relationName()
                        + "' does not say which attributes are labels. Give their names, or a MULAN XML file.")));
    }

    private static String namesAndParents(Hierarchy labels) {
        return Json.of(List.of(labels.names(), labels.parentsByChild()));
    }

    public static Dataset withHierarchy(Dataset data, String parents) {
        Hierarchy hierarchy = Hierarchy.of(data.hierarchy().names(), Requests.lists(parents));
        return consistent(data.withLabels(hierarchy.with(data.hierarchy().vocabulary()), data.labels()));
    }

    public static String vocabulary(Dataset data) {
        return Json.of(data.hierarchy().vocabulary().entries());
    }

    /** Gives the data with the vocabulary of {@code table}, or for null with that of the options. */
    public static Call withVocabulary(Dataset data, MemoryTable table, String options, boolean addLabels) {
        return Call.start(options, (given, job) -> {
            LabelVocabulary vocabulary = table == null
                    ? Vocabularies.read(data, given, job)
                    : Vocabularies.read(table.reader(), true, data, job);
            return Vocabularies.named(addLabels ? Vocabularies.withLabelsOf(vocabulary, data) : data, vocabulary, job);
        });
    }

    /** Gives the data with the words of one of its asides as its features. */
    public static Call withWords(Dataset data, String column) {
        return Call.start("{}", (none, job) -> {
            TextFeatures words = TextFeatures.of(column, data.asides().get(column), TextRecipe.of(none, column), job);
            return data.withFeatures(words.features(), words.columns());
        });
    }

    private static Dataset consistent(Dataset data) {
        Labels.checkAncestors(data, row -> "Y's row " + row + " (counted from 0)");
        return data;
    }

    public static Call statistics(Dataset data) {
        return Call.start("{}", (none, job) -> Json.of(DatasetStatistics.of(data)));
    }

    public static String summary(Dataset data) {
        Hierarchy labels = data.hierarchy();
        return Json.of(new Summary(
                data.name(),
                data.rowCount(),
                data.featureCount(),
                labels.names(),
                labels.parentsByChild(),
                data.schema().sparse()));
    }

    public static String describe(Schema schema) {
        return Json.of(schema.features().stream()
                .map(feature -> new Declared(
                        feature.name(),
                        feature.values(),
                        feature.textColumn(),
                        isPlain(feature) ? null : Input.of(feature.input())))
                .toList());
    }

    private static boolean isPlain(Feature feature) {
        return feature.isWord() || feature.equals(Feature.nominal(feature.name(), feature.values()));
    }

    public static String manyValued(Schema schema) {
        return Json.of(schema.features().stream()
                .filter(feature -> feature.values().size() > 2)
                .map(Feature::name)
                .toList());
    }

    public static String featureNames(Schema schema) {
        return Json.of(schema.features().stream().map(Feature::name).toList());
    }

    public static String asides(Dataset data) {
        return Json.of(data.asides());
    }

    public static Matrix features(Dataset data) {
        return new Matrix(data.features());
    }

    public static Matrix labels(Dataset data) {
        return new Matrix(data.labels());
    }
}
