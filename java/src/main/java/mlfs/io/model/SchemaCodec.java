package mlfs.io.model;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import mlfs.data.Feature;
import mlfs.data.Hierarchy;
import mlfs.data.Schema;
import mlfs.data.text.Tokenizer;
import mlfs.learning.InputLayout;

/** Turns a model's columns and labels into their parts of the manifest, and back. */
final class SchemaCodec {
    private SchemaCodec() {}

    /** Neighbours of one type share an entry, which keeps a large vocabulary quick to read. */
    static List<Manifest.Column> columns(Schema schema) {
        List<Manifest.Column> runs = new ArrayList<>();
        Manifest.Column run = null;
        for (Feature feature : schema.features()) {
            if (run == null
                    || !run.values().equals(feature.values())
                    || !Objects.equals(run.textColumn(), feature.textColumn())) {
                run = new Manifest.Column(
                        null,
                        new ArrayList<>(),
                        feature.values(),
                        feature.textColumn(),
                        feature.isWord() ? feature.tokenizer().number() : null);
                runs.add(run);
            }
            run.names().add(feature.name());
        }
        return runs;
    }

    static List<Manifest.Label> labels(Hierarchy labels) {
        return IntStream.range(0, labels.size())
                .mapToObj(label -> new Manifest.Label(labels.name(label), labels.parents(label)))
                .toList();
    }

    static Schema read(Manifest manifest) {
        return new Schema(features(manifest), hierarchy(manifest));
    }

    private static List<Feature> features(Manifest manifest) {
        List<Feature> features = new ArrayList<>();
        for (Manifest.Column run : Checks.present(manifest.columns(), "'columns'")) {
            List<String> values = run.values() == null ? List.of() : List.copyOf(run.values());
            Tokenizer tokenizer = run.tokenizer() == null ? Tokenizer.SPACED : Tokenizer.numbered(run.tokenizer());
            for (String name : run.names() == null ? Collections.singletonList(run.name()) : run.names()) {
                Feature feature =
                        new Feature(Checks.present(name, "a column's name"), values, run.textColumn(), tokenizer);
                if (feature.isWord() && !(feature.isZeroOne() && name.startsWith(run.textColumn() + ":"))) {
                    throw Refusal.damaged("'" + name + "' is no word of its text column");
                }
                features.add(feature);
            }
        }
        return features;
    }

    private static Hierarchy hierarchy(Manifest manifest) {
        List<Manifest.Label> labels = Checks.present(manifest.hierarchy(), "'hierarchy'");
        List<String> names = labels.stream()
                .map(label -> Checks.present(label.name(), "a label's name"))
                .toList();
        Refusal.unless(!names.isEmpty(), "it has no labels");
        Refusal.unless(names.stream().distinct().count() == names.size(), "two labels have the same name");
        return new Hierarchy(
                names,
                labels.stream()
                        .map(label -> Checks.indexes(
                                label.parents(), names.size(), "the parent list of '" + label.name() + "'"))
                        .toArray(int[][]::new));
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
