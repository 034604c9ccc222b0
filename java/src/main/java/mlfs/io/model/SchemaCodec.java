package mlfs.io.model;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import mlfs.data.Feature;
import mlfs.data.Hierarchy;
import mlfs.data.InputColumn;
import mlfs.data.Kind;
import mlfs.data.LabelVocabulary;
import mlfs.data.Schema;
import mlfs.data.text.Tokenizer;
import mlfs.learning.InputLayout;

/** Turns a model's columns and labels into their parts of the manifest, and back. */
final class SchemaCodec {
    private SchemaCodec() {}

    /** Neighbours of one type share an entry, which keeps a large vocabulary quick to read. */
    static List<Manifest.Column> columns(Schema schema) {
        List<Manifest.Column> runs = new ArrayList<>();
        Feature last = null;
        for (Feature feature : schema.features()) {
            if (last == null
                    || !last.values().equals(feature.values())
                    || !isReadAlike(last.input(), feature.input())) {
                runs.add(run(feature));
            }
            runs.get(runs.size() - 1).names().add(feature.name());
            last = feature;
        }
        return runs;
    }

    private static boolean isReadAlike(InputColumn first, InputColumn second) {
        return first.equals(second.kind().isOneFeature() ? second.named(first.name()) : second);
    }

    private static Manifest.Column run(Feature first) {
        InputColumn input = first.input();
        return new Manifest.Column(
                null,
                new ArrayList<>(),
                first.values(),
                first.textColumn(),
                first.isWord() ? input.tokenizer().number() : null,
                input.kind().toString(),
                first.isWord() || input.kind().isOneFeature() ? null : input.name(),
                input.missing(),
                input.width() == 0 ? null : input.width(),
                input.dayFirst());
    }

    static List<Manifest.Label> labels(Hierarchy labels) {
        return IntStream.range(0, labels.size())
                .mapToObj(label -> new Manifest.Label(
                        labels.name(label),
                        labels.parents(label),
                        words(labels.vocabulary().entries().get(labels.name(label)))))
                .toList();
    }

    private static Manifest.Words words(LabelVocabulary.Entry entry) {
        if (entry == null) {
            return null;
        }
        Map<String, double[]> vectors = new LinkedHashMap<>();
        entry.vectors()
                .forEach((column, own) -> vectors.put(
                        column, own.stream().mapToDouble(Double::doubleValue).toArray()));
        return new Manifest.Words(entry.names(), entry.descriptions(), vectors);
    }

    private static LabelVocabulary.Entry entry(Manifest.Words stored) {
        Map<String, List<Double>> vectors = new LinkedHashMap<>();
        Objects.requireNonNullElse(stored.vectors(), Map.<String, double[]>of())
                .forEach((column, own) -> vectors.put(
                        column,
                        DoubleStream.of(Checks.present(own, "a label's vector"))
                                .mapToObj(number -> Checks.finite(number, "a label's vector"))
                                .toList()));
        return new LabelVocabulary.Entry(texts(stored.names()), texts(stored.descriptions()), vectors);
    }

    private static List<String> texts(List<String> stored) {
        return Objects.requireNonNullElse(stored, List.<String>of()).stream()
                .map(text -> Checks.present(text, "a label's name or description"))
                .toList();
    }

    static Schema read(Manifest manifest) {
        return new Schema(features(manifest), hierarchy(manifest));
    }

    private static List<Feature> features(Manifest manifest) {
        List<Feature> features = new ArrayList<>();
        for (Manifest.Column run : Checks.present(manifest.columns(), "'columns'")) {
            List<String> values = run.values() == null ? List.of() : List.copyOf(run.values());
            InputColumn input = input(run, values);
            for (String name : run.names() == null ? Collections.singletonList(run.name()) : run.names()) {
                Checks.present(name, "a column's name");
                Feature feature = new Feature(name, values, input.kind().isOneFeature() ? input.named(name) : input);
                if (!fitsItsColumn(feature)) {
                    throw Refusal.damaged("'" + name + "' is no " + (feature.isWord() ? "word" : "feature") + " of its "
                            + input.kind() + " column");
                }
                features.add(feature);
            }
        }
        return features;
    }

    /** Where each feature is a column of its own, the name is left open. */
    private static InputColumn input(Manifest.Column run, List<String> values) {
        if (run.textColumn() != null) {
            return InputColumn.text(
                    run.textColumn(), run.tokenizer() == null ? Tokenizer.SPACED : Tokenizer.numbered(run.tokenizer()));
        }
        if (run.kind() == null) {
            return Feature.nominal("", values).input();
        }
        Kind kind = Stream.of(Kind.values())
                .filter(own -> own != Kind.TEXT && own.toString().equals(run.kind()))
                .findFirst()
                .orElseThrow(() -> new Refusal("it has a column of an unknown kind. Upgrade mlfs-weka."));
        return new InputColumn(
                kind.isOneFeature() ? "" : Checks.present(run.column(), "an input column's name"),
                kind,
                Checks.present(run.missing(), "a column's missing words"),
                null,
                run.width() == null ? 0 : run.width(),
                run.dayFirst());
    }

    private static boolean fitsItsColumn(Feature feature) {
        return switch (feature.kind()) {
            case TEXT, LIST ->
                feature.isZeroOne() && feature.name().startsWith(feature.input().name() + ":");
            case VECTOR ->
                feature.isNumeric()
                        && feature.place() >= 0
                        && feature.place() < feature.input().width();
            case DATE -> feature.isNumeric();
            case NUMBER -> feature.isNumeric() || feature.isZeroOne();
            case CATEGORY -> true;
        };
    }

    private static Hierarchy hierarchy(Manifest manifest) {
        List<Manifest.Label> labels = Checks.present(manifest.hierarchy(), "'hierarchy'");
        List<String> names = labels.stream()
                .map(label -> Checks.present(label.name(), "a label's name"))
                .toList();
        Refusal.unless(!names.isEmpty(), "it has no labels");
        Refusal.unless(names.stream().distinct().count() == names.size(), "two labels have the same name");
        Map<String, LabelVocabulary.Entry> entries = new LinkedHashMap<>();
        labels.stream()
                .filter(label -> label.vocabulary() != null)
                .forEach(label -> entries.put(label.name(), entry(label.vocabulary())));
        return new Hierarchy(
                        names,
                        labels.stream()
                                .map(label -> Checks.indexes(
                                        label.parents(), names.size(), "the parent list of '" + label.name() + "'"))
                                .toArray(int[][]::new))
                .with(new LabelVocabulary(entries));
    }

    static InputLayout layout(Manifest.Layout stored, Schema schema) {
        int[] positions = Checks.present(stored.positions(), "the columns' positions");
        Refusal.unless(positions.length == schema.features().size(), "the columns' positions are not one for each");
        Checks.indexes(
                IntStream.of(positions)
                        .filter(position -> position != InputLayout.FROM_TEXT)
                        .toArray(),
                stored.width(),
                "the columns' positions");
        return new InputLayout(stored.width(), positions);
    }
}
