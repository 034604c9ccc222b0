package mlfs.learning;

import java.util.BitSet;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import mlfs.common.InputException;
import mlfs.common.Job;
import mlfs.data.Dataset;
import mlfs.data.Schema;
import mlfs.learning.decision.MetaLabeler;
import mlfs.learning.decision.Rule;
import mlfs.learning.decision.Thresholds;
import mlfs.learning.tuning.TuningGoal;
import mlfs.selection.Ranking;

/**
 * An immutable trained model: it makes features of a row, scores each label, and decides by a rule.
 *
 * @param estimate null unless the model tuned itself and still decides as it did then
 * @param classes the values of a target with one class a row, as JSON scalars, for Python to give back; else null
 */
public record Model(
        Featurizer features,
        LabelScores scores,
        Rule rule,
        Provenance provenance,
        Estimate estimate,
        List<Object> classes) {
    private static final int BATCH_CELLS = 1 << 20;

    /** What a row of a batch costs beside its scores, in cells. */
    private static final int ROW_OVERHEAD = 4;

    /** Its columns and labels. */
    public Schema schema() {
        return features.schema();
    }

    /** The one set of features for all labels, or null in local scope. */
    public Ranking global() {
        return scores.global();
    }

    /**
     * All the rows as one batch, with confidences. For rows that may be many, use {@link
     * PredictionStream#forEachBatch}.
     */
    public Predictions predict(Dataset rows, Job job) {
        return stream(job).withConfidences().apply(rows);
    }

    public PredictionStream stream(Job job) {
        return new PredictionStream(this, job);
    }

    /** How many rows' scores may be held at once. */
    public int batchRows() {
        return Math.max(1, BATCH_CELLS / (schema().labels().size() + ROW_OVERHEAD));
    }

    /** A label's features, best first. {@link #featureName} names them. */
    public Ranking features(int label) {
        return scores.features(label);
    }

    /** A label's own part of the model, or null if all labels share one. */
    public Node node(int label) {
        return scores instanceof NodeScores nodes ? nodes.nodes().get(label) : null;
    }

    /** The name of a feature, or of the earlier label that a chain's link uses as one. */
    public String featureName(int index) {
        int width = schema().features().size();
        return index < width
                ? schema().features().get(index).name()
                : schema().labels().name(index - width);
    }

    /** The score from which a label is predicted; NaN if it never is, or if no threshold decides. */
    public double threshold(int label) {
        return rule instanceof Thresholds own && own.byLabel()[label] != Thresholds.NEVER
                ? own.byLabel()[label]
                : Double.NaN;
    }

    /** The features that rows to predict on must have. */
    public BitSet usedFeatures() {
        BitSet used = scores.usedFeatures();
        if (features.weighting() != null) {
            used.or(features.weighting().usedFeatures());
        }
        if (rule instanceof MetaLabeler counting) {
            used.or(counting.counter().usedFeatures());
        }
        if (global() != null) {
            IntStream.of(global().features()).forEach(used::set);
        }
        return used;
    }

    /** Refuses a model whose scores are no probabilities. {@code instead} is how the caller's user gets its numbers. */
    public void requireProbabilities(String instead) {
        if (!scores.areProbabilities()) {
            throw new InputException(
                    "This model's numbers are no probabilities: it was trained with balanced classes, or by a"
                            + " learner that gives only margins. Ask for them with " + instead
                            + ", or train it again with auto, which calibrates them.");
        }
    }

    /** Whether it tuned itself, so that its probabilities were fitted to rows that the learner had not seen. */
    public boolean isTuned() {
        return scores instanceof NodeScores own && own.nodes().stream().anyMatch(node -> node.scaling() != null);
    }

    /**
     * This model without the columns that it does not read.
     *
     * @param input the columns of the data as the user gave it
     */
    public Model cutDown(Schema input) {
        int[] kept = usedFeatures().stream().toArray();
        int width = schema().features().size();
        int[] places = new int[width];
        IntStream.range(0, kept.length).forEach(place -> places[kept[place]] = place);
        IntUnaryOperator moved = index -> index < width ? places[index] : index - width + kept.length;
        return new Model(
                features.keeping(kept, input),
                scores.renumbered(kept.length, moved),
                ruleWith(counter -> counter.renumbered(kept.length, moved)),
                provenance,
                estimate,
                classes);
    }

    /** This model, deciding in another way. The estimate was of the old way, unless it is of the ranking. */
    public Model withRule(Rule other) {
        boolean holds = estimate != null && estimate.measure().equals(TuningGoal.MICRO_AUPRC.toString());
        return new Model(features, scores, other, provenance, holds ? estimate : null, classes);
    }

    /** This model with each binary model replaced in turn: the labels' in order, then the counter's. */
    public Model withBinaryModels(UnaryOperator<BinaryModel> replacement) {
        LabelScores changed = scores instanceof NodeScores own ? own.withBinaryModels(replacement) : scores;
        return new Model(
                features,
                changed,
                ruleWith(counter -> counter.withBinaryModels(replacement)),
                provenance,
                estimate,
                classes);
    }

    private Rule ruleWith(UnaryOperator<NodeScores> change) {
        return rule instanceof MetaLabeler counting ? counting.withCounter(change.apply(counting.counter())) : rule;
    }

    public Model withProvenance(Provenance other) {
        return new Model(features, scores, rule, other, estimate, classes);
    }

    public Model withClasses(List<Object> values) {
        return new Model(features, scores, rule, provenance, estimate, values);
    }
}
