package mlfs.io.model;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import mlfs.data.Schema;
import mlfs.learning.Estimate;
import mlfs.learning.Featurizer;
import mlfs.learning.InputLayout;
import mlfs.learning.LabelScores;
import mlfs.learning.Model;
import mlfs.learning.NodeScores;
import mlfs.learning.Provenance;
import mlfs.learning.adaptation.JointScores;
import mlfs.learning.decision.Rule;

/** Turns a model into its manifest and entries, and back. */
final class ModelCodec {
    private static final String NODES = "nodes";

    private ModelCodec() {}

    static void write(Model model, ArchiveWriter archive) throws IOException {
        Provenance provenance = model.provenance();
        Estimate estimate = model.estimate();
        Manifest manifest = new Manifest(
                Manifest.FORMAT,
                new Manifest.Versions(provenance.library(), provenance.weka()),
                new Manifest.Origin(provenance.data(), provenance.rows(), provenance.digest(), provenance.profile()),
                provenance.options(),
                estimate == null
                        ? null
                        : new Manifest.Quality(estimate.measure(), estimate.value(), estimate.constant()),
                SchemaCodec.labels(model.schema().labels()),
                model.classes(),
                SchemaCodec.columns(model.schema()),
                write(model.features(), archive),
                model.scores() instanceof JointScores joint
                        ? JointCodec.write(joint, archive)
                        : NodeCodec.write((NodeScores) model.scores(), NODES, archive),
                RuleCodec.write(model.rule(), archive));
        archive.readableJson(Archive.MANIFEST, manifest);
    }

    private static Manifest.Features write(Featurizer features, ArchiveWriter archive) throws IOException {
        InputLayout layout = features.layout();
        return new Manifest.Features(
                layout == null ? null : new Manifest.Layout(layout.width(), layout.positions()),
                features.weighting() == null ? null : WeightingCodec.write(features.weighting(), NODES, archive));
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
        Manifest manifest = format < Manifest.FORMAT
                ? OldManifests.migrate(archive.json(Archive.MANIFEST, ObjectNode.class))
                : archive.json(Archive.MANIFEST, Manifest.class);
        Featurizer features = features(manifest, archive);
        Schema schema = features.schema();
        Manifest.Part part = Checks.present(manifest.scores(), "'scores'");
        LabelScores scores = Checks.present(part.kind(), "the scores' kind").equals(NodeCodec.KIND)
                ? new NodeCodec(NODES, schema, part, format).read(schema.labels(), archive, trust)
                : JointCodec.read(part, schema, archive);
        Rule rule = RuleCodec.read(Checks.present(manifest.rule(), "'rule'"), schema, format, archive, trust);
        return new Model(
                features, scores, rule, provenance(manifest), estimate(manifest.estimate()), manifest.classes());
    }

    private static Featurizer features(Manifest manifest, ArchiveReader archive) throws IOException {
        Manifest.Features stored = Checks.present(manifest.features(), "'features'");
        Schema schema = SchemaCodec.read(manifest);
        return new Featurizer(
                schema,
                stored.input() == null ? null : SchemaCodec.layout(stored.input(), schema),
                stored.weighting() == null
                        ? null
                        : WeightingCodec.read(
                                stored.weighting(), schema.features().size(), archive));
    }

    private static Provenance provenance(Manifest manifest) {
        Manifest.Versions versions = Checks.present(manifest.versions(), "'versions'");
        Manifest.Origin origin = Checks.present(manifest.provenance(), "'provenance'");
        Map<String, List<String>> options = Checks.present(manifest.options(), "'options'");
        options.forEach((name, texts) -> Checks.present(texts, name).forEach(text -> Checks.present(text, name)));
        return new Provenance(
                origin.data(),
                origin.rows(),
                origin.digest(),
                options,
                versions.mlfsWeka(),
                versions.weka(),
                origin.profile(),
                List.of());
    }

    private static Estimate estimate(Manifest.Quality stored) {
        return stored == null
                ? null
                : new Estimate(
                        Checks.present(stored.measure(), "the estimate's measure"),
                        Checks.finite(stored.value(), "the estimate"),
                        Checks.finite(stored.constant(), "the constant answer's figure"));
    }
}
