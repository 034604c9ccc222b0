package mlfs.io.model;

import java.io.IOException;
import java.util.stream.IntStream;
import mlfs.data.Hierarchy;
import mlfs.data.Schema;
import mlfs.learning.decision.MetaLabeler;
import mlfs.learning.decision.Rule;
import mlfs.learning.decision.Thresholds;
import mlfs.learning.decision.TopN;

/** Stores how a model decides. */
final class RuleCodec {
    static final String THRESHOLDS = "thresholds";
    static final String TOP = "top";
    static final String META_LABELER = "metalabeler";

    private static final String COUNTER = "counter";

    private RuleCodec() {}

    static Manifest.Deciding write(Rule rule, ArchiveWriter archive) throws IOException {
        double[] thresholds = rule.thresholds().byLabel();
        Boolean byConfidence = rule.ranksByConfidence() ? true : null;
        if (rule instanceof MetaLabeler counting) {
            return new Manifest.Deciding(
                    META_LABELER,
                    thresholds,
                    null,
                    NodeCodec.write(counting.counter(), COUNTER, archive),
                    byConfidence);
        }
        return rule instanceof TopN top
                ? new Manifest.Deciding(TOP, thresholds, top.count(), null, byConfidence)
                : new Manifest.Deciding(THRESHOLDS, thresholds, null, null, null);
    }

    static Rule read(Manifest.Deciding stored, Schema schema, int format, ArchiveReader archive, boolean trust)
            throws IOException {
        Thresholds thresholds = new Thresholds(
                Checks.thresholds(stored.thresholds(), schema.labels().size(), "a threshold"));
        boolean byConfidence = Boolean.TRUE.equals(stored.ranksByConfidence());
        return switch (Checks.present(stored.kind(), "the rule's kind")) {
            case THRESHOLDS -> thresholds;
            case TOP -> {
                Refusal.unless(Checks.present(stored.count(), "the rule's count") > 0, "the rule takes no label");
                yield new TopN(stored.count(), thresholds, byConfidence);
            }
            case META_LABELER -> {
                Manifest.Part part = Checks.present(stored.counter(), "the counter");
                Hierarchy counts = Hierarchy.flat(IntStream.rangeClosed(
                                1,
                                Checks.present(part.nodes(), "the counter's nodes")
                                        .size())
                        .mapToObj(least -> "at least " + least)
                        .toList());
                yield new MetaLabeler(
                        new NodeCodec(COUNTER, schema, part, format).read(counts, archive, trust),
                        thresholds,
                        byConfidence);
            }
            default -> throw Refusal.damaged("its rule is of the unknown kind '" + stored.kind() + "'");
        };
    }
}
