package mlfs.io.model;

import java.io.IOException;
import java.util.stream.IntStream;
import mlfs.data.Hierarchy;
import mlfs.data.Schema;
import mlfs.learning.InputLayout;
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
        InputLayout layout = model.layout();
        Ranking global = model.global();
        Provenance provenance = model.provenance();
        Manifest manifest = new Manifest(
                Manifest.FORMAT,
                new Manifest.Versions(provenance.library(), provenance.weka()),
                new Manifest.Origin(provenance.data(), provenance.rows()),
                StoredOptions.write(model),
                SchemaCodec.columns(schema),
                SchemaCodec.labels(schema.labels()),
                global == null ? null : new Manifest.Ranked(global.features(), global.scores()),
                write(model.predictor(), NODES, model, archive),
                model.counter() == null ? null : write(model.counter(), COUNTER, model, archive),
                layout == null ? null : new Manifest.Layout(layout.width(), layout.positions()),
                model.classes());
        archive.readableJson(Archive.MANIFEST, manifest);
    }

    private static Manifest.Part write(Predictor predictor, String folder, Model model, ArchiveWriter archive)
            throws IOException {
        if (predictor instanceof JointPredictor joint) {
            return JointCodec.write(joint, archive);
        }
        return NodeCodec.write((NodePredictor) predictor, folder, archive);
    }

    static Model read(ArchiveReader archive, boolean trust) throws IOException {
        // Before the checksums, which a later format may keep in another way.
        int format = archive.json(Archive.MANIFEST, Manifest.Head.class).format();
        if (format > Manifest.FORMAT) {
            throw new Refusal("it is in format " + format + ", which is newer than the format " + Manifest.FORMAT
                    + " that this version reads. Upgrade mlfs-weka.");
        }
        Refusal.unless(format >= 1, "there is no format " + format);
        archive.verifyChecksums();

        Manifest manifest = archive.json(Archive.MANIFEST, Manifest.class);
        Schema schema = SchemaCodec.read(manifest);
        Ranking global = manifest.global() == null
                ? null
                : Checks.ranking(manifest.global(), schema.features().size(), "the global set");
        Manifest.Versions versions = Checks.present(manifest.versions(), "'versions'");
        Manifest.Origin origin = Checks.present(manifest.provenance(), "'provenance'");
        return new Model(
                schema,
                StoredOptions.read(Checks.present(manifest.options(), "'options'")),
                global,
                predictor(Checks.present(manifest.predictor(), "'predictor'"), schema, global, format, archive, trust),
                manifest.counter() == null ? null : counter(manifest.counter(), schema, global, format, archive, trust),
                new Provenance(origin.data(), origin.rows(), versions.mlfsWeka(), versions.weka()),
                manifest.input() == null ? null : SchemaCodec.layout(manifest.input(), schema),
                manifest.classes());
    }

    private static Predictor predictor(
            Manifest.Part part, Schema schema, Ranking global, int format, ArchiveReader archive, boolean trust)
            throws IOException {
        return Checks.present(part.kind(), "the predictor's kind").equals(NodeCodec.KIND)
                ? new NodeCodec(NODES, schema, global, format).read(part, schema.labels(), archive, trust)
                : JointCodec.read(part, schema, global, archive);
    }

    private static Predictor counter(
            Manifest.Part part, Schema schema, Ranking global, int format, ArchiveReader archive, boolean trust)
            throws IOException {
        Hierarchy counts = Hierarchy.flat(IntStream.rangeClosed(
                        1, Checks.present(part.nodes(), "the counter's nodes").size())
                .mapToObj(least -> "at least " + least)
                .toList());
        return new NodeCodec(COUNTER, schema, global, format).read(part, counts, archive, trust);
    }
}
