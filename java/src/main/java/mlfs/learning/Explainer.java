package mlfs.learning;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import mlfs.common.Job;
import mlfs.data.Alignment;
import mlfs.data.Dataset;
import mlfs.data.Feature;
import mlfs.learning.linear.LinearModel;
import mlfs.selection.Ranking;

/** Names the features behind a model's answers for some rows. */
public final class Explainer {
    private static final int MOST_NAMED = 5;

    /**
     * A feature that a row has.
     *
     * @param contribution what it adds to the label's margin, which is negative if it counts against the label. NaN
     *     for a learner that has no such sum
     */
    public record Reason(String feature, double contribution) {}

    private final Model model;
    private final Dataset rows;

    /** What a chain's links were told of the earlier labels, which the model's rule may have overruled since. */
    private final Predictions passedOn;

    private final Chain chain;

    public Explainer(Model model, Dataset given, Job job) {
        this.model = model;
        Dataset aligned = Alignment.to(model.schema(), model.usedFeatures(), given, job);
        rows = model.features().weighted(aligned, job);
        chain = model.scores() instanceof NodeScores nodes ? nodes.chain() : null;
        passedOn = chain == null ? null : model.stream(job).apply(aligned);
    }

    /** The labels, each with the best reasons for it, as in {@code sweet (sugar, honey); sour (lemon)}. */
    public String describe(int row, int[] labels) {
        return IntStream.of(labels)
                .mapToObj(label -> reasons(row, label).stream()
                        .filter(reason -> !(reason.contribution() < 0))
                        .limit(MOST_NAMED)
                        .map(Reason::feature)
                        .collect(
                                Collectors.joining(", ", model.schema().labels().name(label) + " (", ")")))
                .collect(Collectors.joining("; "));
    }

    /** The {@link #reasons} by the names of label and feature. A learner that is not linear has null for a number. */
    public Map<String, Map<String, Double>> contributions(int row, int[] labels) {
        Map<String, Map<String, Double>> byLabel = new LinkedHashMap<>();
        for (int label : labels) {
            Map<String, Double> own = new LinkedHashMap<>();
            for (Reason reason : reasons(row, label)) {
                own.put(reason.feature(), Double.isNaN(reason.contribution()) ? null : reason.contribution());
            }
            byLabel.put(model.schema().labels().name(label), own);
        }
        return byLabel;
    }

    /**
     * For a linear model, the row's features that move the label's margin, the strongest first. Other learners have no
     * such sum, so for them it is the label's features that the row has, by rank.
     */
    public List<Reason> reasons(int row, int label) {
        Ranking ranking = model.features(label);
        Node node = model.node(label);
        if (node == null || !(node.model() instanceof LinearModel linear)) {
            return IntStream.range(0, ranking.size())
                    .filter(rank -> has(row, ranking.features()[rank]) && ranking.scores()[rank] > 0)
                    .mapToObj(rank -> new Reason(name(row, ranking.features()[rank]), Double.NaN))
                    .toList();
        }
        int[] features = ranking.columns();
        return IntStream.range(0, features.length)
                .filter(place -> has(row, features[place]))
                .mapToObj(place -> new Reason(
                        name(row, features[place]),
                        linear.contribution(place, cell(row, features[place]))
                                - typical(linear, place, features[place])))
                .filter(reason -> reason.contribution() != 0)
                .sorted(Comparator.comparingDouble(reason -> -Math.abs(reason.contribution())))
                .toList();
    }

    /**
     * A measurement counts by how far it is from the training mean, which is what a missing cell stands for, and a
     * category by how far it is from the others. A word counts in full.
     */
    private double typical(LinearModel linear, int place, int feature) {
        if (isCategory(feature)) {
            return IntStream.range(0, declared(feature).values().size())
                    .mapToDouble(value -> linear.contribution(place, value))
                    .average()
                    .orElseThrow();
        }
        return declared(feature) != null && declared(feature).isNumeric() ? linear.missing()[place] : 0;
    }

    /** A category's first value is stored as zero, but is no absence. */
    private boolean has(int row, int feature) {
        double cell = cell(row, feature);
        return !Double.isNaN(cell) && (cell != 0 || isCategory(feature));
    }

    private boolean isCategory(int feature) {
        return declared(feature) != null
                && !declared(feature).isNumeric()
                && !declared(feature).isZeroOne();
    }

    /** The feature as it was before any weighting; null for an earlier label of a chain. */
    private Feature declared(int feature) {
        return feature < rows.featureCount() ? model.schema().features().get(feature) : null;
    }

    private double cell(int row, int feature) {
        if (feature < rows.featureCount()) {
            return rows.features().get(feature).at(row);
        }
        int label = feature - rows.featureCount();
        return passedOn.score(row, label) >= chain.passedFrom()[label] ? 1 : 0;
    }

    private String name(int row, int feature) {
        String name = model.featureName(feature);
        return isCategory(feature) ? name + "=" + declared(feature).values().get((int) cell(row, feature)) : name;
    }
}
