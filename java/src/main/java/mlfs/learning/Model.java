package mlfs.learning;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import mlfs.common.InputException;
import mlfs.common.Job;
import mlfs.common.Options;
import mlfs.data.Dataset;
import mlfs.data.Schema;
import mlfs.learning.decision.Decision;
import mlfs.learning.linear.LinearModel;
import mlfs.selection.Ranking;

/**
 * An immutable trained model.
 *
 * @param schema its columns and labels
 * @param options those that were given to read the data and to train
 * @param global the one set of features for all labels, or null in local scope
 * @param counter with {@code --decide metalabeler}, the model of "at least n labels" for each n; otherwise null
 * @param layout null if its columns are exactly those of the training data
 * @param classes the values of a target with one class a row, as JSON scalars, for Python to give back; else null
 */
public record Model(
        Schema schema,
        Options options,
        Ranking global,
        Predictor predictor,
        Predictor counter,
        Provenance provenance,
        InputLayout layout,
        List<Object> classes) {
    private static final int BATCH_CELLS = 1 << 20;

    /** What a row of a batch costs beside its confidences, in cells. */
    private static final int ROW_OVERHEAD = 4;

    public Model(
            Schema schema,
            Options options,
            Ranking global,
            Predictor predictor,
            Predictor counter,
            Provenance provenance) {
        this(schema, options, global, predictor, counter, provenance, null, null);
    }

    /** All the rows as one batch. For rows that may be many, use {@link PredictionStream#forEachBatch}. */
    public Predictions predict(Dataset rows, Job job) {
        return stream(job).apply(rows);
    }

    public PredictionStream stream(Job job) {
        return new PredictionStream(this, job);
    }

    /** How many rows' confidences may be held at once. */
    public int batchRows() {
        return Math.max(1, BATCH_CELLS / (schema.labels().size() + ROW_OVERHEAD));
    }

    /** A label's features, best first. {@link #featureName} names them. */
    public Ranking features(int label) {
        return predictor.features(label);
    }

    /** A label's own part of the model, or null if all labels share one. */
    public Node node(int label) {
        return predictor instanceof NodePredictor nodes ? nodes.nodes().get(label) : null;
    }

    /** The signed weight of each of a label's {@link #features}, in their order. NaN where there is none. */
    public double[] weights(int label) {
        int[] features = features(label).features();
        int[] columns = features(label).columns();
        double[] weights = new double[features.length];
        Arrays.fill(weights, Double.NaN);
        if (node(label) != null && node(label).model() instanceof LinearModel linear) {
            Arrays.setAll(weights, rank -> linear.signedWeight(Arrays.binarySearch(columns, features[rank])));
        }
        return weights;
    }

    /** The name of a feature, or of the earlier label that a chain's link uses as one. */
    public String featureName(int index) {
        int features = schema.features().size();
        return index < features
                ? schema.features().get(index).name()
                : schema.labels().name(index - features);
    }

    /** The features that rows to predict on must have. */
    public BitSet usedFeatures() {
        BitSet used = predictor.usedFeatures();
        if (counter != null) {
            used.or(counter.usedFeatures());
        }
        return used;
    }

    /** Whether its probabilities were fitted to rows that the learner had not seen. */
    public boolean isCalibrated() {
        return predictor instanceof NodePredictor nodes
                && nodes.nodes().stream().anyMatch(node -> node.scaling() != null);
    }

    /**
     * This model of one binary model a label, without the columns that it does not read.
     *
     * @param input the columns of the data as the user gave it
     */
    public Model cutDown(Schema input) {
        int[] kept = usedFeatures().stream().toArray();
        int width = schema.features().size();
        int[] places = new int[width];
        IntStream.range(0, kept.length).forEach(place -> places[kept[place]] = place);
        IntUnaryOperator moved = index -> index < width ? places[index] : index - width + kept.length;
        Schema own =
                new Schema(IntStream.of(kept).mapToObj(schema.features()::get).toList(), schema.labels());
        return new Model(
                own,
                options,
                global == null
                        ? null
                        : new Ranking(IntStream.of(global.features()).map(moved).toArray(), global.scores()),
                ((NodePredictor) predictor).keeping(kept, moved),
                counter == null ? null : ((NodePredictor) counter).keeping(kept, moved),
                provenance,
                InputLayout.of(own.features(), input.features()),
                classes);
    }

    /** This model with other {@link Node#threshold}s, by label. */
    public Model withThresholds(double[] thresholds) {
        if (!(predictor instanceof NodePredictor nodes)) {
            throw new InputException("This model is one for all labels, and has no threshold for each."
                    + " Train one with --method br or lcn.");
        }
        List<Node> changed = IntStream.range(0, thresholds.length)
                .mapToObj(label -> node(label).withThreshold(thresholds[label]))
                .toList();
        return new Model(schema, options, global, nodes.withNodes(changed), counter, provenance, layout, classes);
    }

    public Model withDecision(Decision decision) {
        if (decision.metaLabeler() && counter == null) {
            throw new InputException("--decide metalabeler needs a second model, which this one was trained without."
                            + " Train it again with that option.")
                    .about(LearnOptions.DECIDE);
        }
        Options changed = options.with(LearnOptions.DECIDE, decision);
        Predictor counts = decision.metaLabeler() ? counter : null;
        return new Model(schema, changed, global, predictor, counts, provenance, layout, classes);
    }

    /** This model with each binary model replaced in turn: the labels' in order, then the counter's. */
    public Model withBinaryModels(UnaryOperator<BinaryModel> replacement) {
        UnaryOperator<Predictor> replace = part -> part instanceof NodePredictor nodes
                ? nodes.withNodes(nodes.nodes().stream()
                        .map(node -> node.with(node.features(), replacement.apply(node.model())))
                        .toList())
                : part;
        return new Model(
                schema, options, global, replace.apply(predictor), replace.apply(counter), provenance, layout, classes);
    }

    public Model withClasses(List<Object> values) {
        return new Model(schema, options, global, predictor, counter, provenance, layout, values);
    }
}
