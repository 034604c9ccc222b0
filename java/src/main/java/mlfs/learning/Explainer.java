package mlfs.learning;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import mlfs.common.Job;
import mlfs.common.Order;
import mlfs.data.Dataset;
import mlfs.learning.decision.Decision;
import mlfs.learning.linear.LinearModel;
import mlfs.selection.Ranking;

/** Names the features behind the labels that a model has predicted for some rows. */
public final class Explainer {
    private static final int MOST_NAMED = 5;

    private final Model model;
    private final Dataset rows;
    private final Predictions predictions;

    /** What a chain's links were told of the earlier labels, which {@code --decide} may have overruled since. */
    private final Predictions passedOn;

    public Explainer(Model model, Dataset rows, Predictions predictions, Job job) {
        this.model = model;
        this.rows = model.predictor() instanceof NodePredictor nodes && nodes.weighting() != null
                ? nodes.weighting().apply(rows)
                : rows;
        this.predictions = predictions;
        Decision decision = model.options().get(LearnOptions.DECIDE);
        boolean overruled = decision.metaLabeler() || decision.top() > 0;
        passedOn = overruled && model.predictor() instanceof NodePredictor links && links.chain() != null
                ? new Predictions(links.forPredicting(job).confidences(rows, job), rows.rowCount())
                : predictions;
    }

    /** Each predicted label with its reasons, as in {@code sweet (sugar, honey); sour (lemon)}. */
    public String describe(int row) {
        return IntStream.range(0, predictions.labelCount())
                .filter(label -> predictions.isPredicted(row, label))
                .mapToObj(label ->
                        model.schema().labels().name(label) + " (" + String.join(", ", reasons(row, label)) + ")")
                .collect(Collectors.joining("; "));
    }

    /**
     * For a linear model, the row's features that raise the label's margin most. Other learners have no such sum, so
     * for them it is the label's best-ranked features that the row has.
     */
    private List<String> reasons(int row, int label) {
        Ranking ranking = model.features(label);
        int[] features = ranking.features();
        double[] strengths = new double[features.length];
        if (model.predictor() instanceof NodePredictor nodes
                && nodes.nodes().get(label).model() instanceof LinearModel linear) {
            features = ranking.columns();
            for (int place = 0; place < features.length; place++) {
                double cell = cell(row, features[place]);
                strengths[place] = Double.isNaN(cell)
                        ? 0
                        : linear.contribution(place, cell) - typical(linear, place, features[place]);
            }
        } else {
            for (int rank = 0; rank < features.length; rank++) {
                strengths[rank] = has(row, features[rank]) && ranking.scores()[rank] > 0 ? 1 : 0;
            }
        }
        int[] named = features;
        return IntStream.of(Order.highest(strengths, MOST_NAMED))
                .filter(place -> strengths[place] > 0 && has(row, named[place]))
                .mapToObj(place -> name(row, named[place]))
                .toList();
    }

    /**
     * A measurement counts by how far it is from the training mean, which is what a missing cell stands for, and a
     * category by how far it is from the others.
     */
    private double typical(LinearModel linear, int place, int feature) {
        if (isCategory(feature)) {
            return IntStream.range(0, rows.feature(feature).values().size())
                    .mapToDouble(value -> linear.contribution(place, value))
                    .average()
                    .orElseThrow();
        }
        return feature < rows.featureCount() && rows.feature(feature).isNumeric() ? linear.missing()[place] : 0;
    }

    /** A category's first value is stored as zero, but is no absence. */
    private boolean has(int row, int feature) {
        double cell = cell(row, feature);
        return !Double.isNaN(cell) && (cell != 0 || isCategory(feature));
    }

    private boolean isCategory(int feature) {
        return feature < rows.featureCount()
                && !rows.feature(feature).isNumeric()
                && !rows.feature(feature).isZeroOne();
    }

    private double cell(int row, int feature) {
        if (feature < rows.featureCount()) {
            return rows.features().get(feature).at(row);
        }
        return passedOn.isPredicted(row, feature - rows.featureCount()) ? 1 : 0;
    }

    private String name(int row, int feature) {
        String name = model.featureName(feature);
        return isCategory(feature) ? name + "=" + rows.feature(feature).values().get((int) cell(row, feature)) : name;
    }
}
