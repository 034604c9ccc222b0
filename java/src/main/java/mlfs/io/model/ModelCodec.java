package mlfs.io.model;

import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import mlfs.data.Feature;
import mlfs.data.Hierarchy;
import mlfs.data.Schema;
import mlfs.learning.Model;
import mlfs.learning.NodePredictor;
import mlfs.learning.Predictor;
import mlfs.learning.Provenance;
import mlfs.learning.adaptation.JointPredictor;
import mlfs.selection.Ranking;

/** Turns a model into its manifest and entries, and back. */
final class ModelCodec {
    private static final String NODES = "nodes";
    private static final String COUNTER = "counter";

    private ModelCodec() {}

    static void write(Model model, ArchiveWriter archive) throws IOException {
        Schema schema = model.schema();
        Hierarchy labels = schema.labels();
        Ranking global = model.global();
        Provenance provenance = model.provenance();
        Manifest manifest = new Manifest(
                Manifest.FORMAT,
                new Manifest.Versions(provenance.library(), provenance.weka()),
                new Manifest.Origin(provenance.data(), provenance.rows()),
                StoredOptions.write(model),
                schema.features().stream()
                        .map(feature -> new Manifest.Column(feature.name(), feature.values(), feature.textColumn()))
                        .toList(),
                IntStream.range(0, labels.size())
                        .mapToObj(label -> new Manifest.Label(labels.name(label), labels.parents(label)))
                        .toList(),
                global == null ? null : new Manifest.Ranked(global.features(), global.scores()),
                write(model.predictor(), NODES, model, archive),
                model.counter() == null ? null : write(model.counter(), COUNTER, model, archive));
        archive.readableJson(Archive.MANIFEST, manifest);
    }

    private static Manifest.Part write(Predictor predictor, String folder, Model model, ArchiveWriter archive)
            throws IOException {
        if (predictor instanceof JointPredictor joint) {
            return JointCodec.write(joint, archive);
        }
        return new NodeCodec(folder, model.schema(), model.global()).write((NodePredictor) predictor, archive);
    }

    static Model read(ArchiveReader archive, boolean trust) throws IOException {
        // Before the checksums, which a later format may keep in another way.
        int format = archive.json(Archive.MANIFEST, Manifest.Head.class).format();
        if (format > Manifest.FORMAT) {
            throw new Refusal("it is in format " + format + ", which is newer than the format " + Manifest.FORMAT
                    + " that this version reads. Upgrade mlfs-weka.");
        }
        Refusal.unless(format == Manifest.FORMAT, "there is no format " + format);
        archive.verifyChecksums();

        Manifest manifest = archive.json(Archive.MANIFEST, Manifest.class);
        Schema schema = new Schema(features(manifest), hierarchy(manifest));
        Ranking global = manifest.global() == null
                ? null
                : Checks.ranking(manifest.global(), schema.features().size(), "the global set");
        Manifest.Versions versions = Checks.present(manifest.versions(), "'versions'");
        Manifest.Origin origin = Checks.present(manifest.provenance(), "'provenance'");
        return new Model(
                schema,
                StoredOptions.read(Checks.present(manifest.options(), "'options'")),
                global,
                predictor(Checks.present(manifest.predictor(), "'predictor'"), schema, global, archive, trust),
                manifest.counter() == null ? null : counter(manifest.counter(), schema, global, archive, trust),
                new Provenance(origin.data(), origin.rows(), versions.mlfsWeka(), versions.weka()));
    }

    private static Predictor predictor(
            Manifest.Part part, Schema schema, Ranking global, ArchiveReader archive, boolean trust)
            throws IOException {
        return Checks.present(part.kind(), "the predictor's kind").equals(NodeCodec.KIND)
                ? new NodeCodec(NODES, schema, global).read(part, schema.labels(), archive, trust)
                : JointCodec.read(part, schema, global, archive);
    }

    private static Predictor counter(
            Manifest.Part part, Schema schema, Ranking global, ArchiveReader archive, boolean trust)
            throws IOException {
        Hierarchy counts = Hierarchy.flat(IntStream.rangeClosed(
                        1, Checks.present(part.nodes(), "the counter's nodes").size())
                .mapToObj(least -> "at least " + least)
                .toList());
        return new NodeCodec(COUNTER, schema, global).read(part, counts, archive, trust);
    }

    private static List<Feature> features(Manifest manifest) {
        return Checks.present(manifest.columns(), "'columns'").stream()
                .map(column -> {
                    String name = Checks.present(column.name(), "a column's name");
                    Feature feature = new Feature(
                            name, column.values() == null ? List.of() : column.values(), column.textColumn());
                    Refusal.unless(
                            !feature.isWord() || feature.isZeroOne() && name.startsWith(column.textColumn() + ":"),
                            "'" + name + "' is no word of its text column");
                    return feature;
                })
                .toList();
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
}
