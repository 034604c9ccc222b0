package mlfs.learning;

import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import mlfs.common.Job;
import mlfs.data.Alignment;
import mlfs.data.Dataset;
import mlfs.data.Feature;
import mlfs.data.text.OwnWords;
import mlfs.learning.linear.LinearModel;
import mlfs.selection.Ranking;

/** Names the features behind a model's answers for some rows. It belongs to one thread. */
public final class Explainer {
    private static final int MOST_NAMED = 5;

    /**
     * A feature that a row has.
     *
     * @param contribution what it adds to the label's margin, which is negative if it counts against the label. NaN
     *     for a learner that has no such sum
     */
    public record Reason(String feature, double contribution) {}

    /**
     * Why a row has a label's score.
     *
     * @param contributions the {@link #reasons} by name. A learner that is not linear has null for a number
     * @param baseRate the score of a row that has none of the features; null for a learner that is not linear
     * @param threshold on the scale of the base rate; null if the label is never predicted, or if no threshold decides
     */
    public record Explanation(Map<String, Double> contributions, Double baseRate, Double threshold) {}

    private final Model model;
    private final Map<String, List<String>> texts;

    /** By label; null unless all nodes are linear, since another learner may refuse a row of missing cells. */
    private final double[] baseRates;

    /** By text column, for the row that was explained last. */
    private final Map<String, OwnWords> words = new HashMap<>();

    private int wordsRow = -1;
    private final Dataset rows;

    /** What a chain's links were told of the earlier labels, which the model's rule may have overruled since. */
    private final Predictions passedOn;

    private final Chain chain;

    public Explainer(Model model, Dataset given, Job job) {
        this.model = model;
        Dataset aligned = Alignment.to(model.schema(), model.usedFeatures(), given, job);
        rows = model.features().weighted(aligned, job);
        texts = aligned.asides();
        baseRates = model.scores() instanceof NodeScores own && own.isLinear()
                ? model.stream(job)
                        .givenParents()
                        .apply(new Evidence(model).bareRow())
                        .scores(0)
                : null;
        chain = model.scores() instanceof NodeScores nodes ? nodes.chain() : null;
        passedOn = chain == null ? null : model.stream(job).apply(aligned);
    }

    /** The labels, each with the best reasons for it, as in {@code sweet (sugar, honey); sour (lemon)}. */
    public static String describe(Map<String, Explanation> explained) {
        return explained.entrySet().stream()
                .map(label -> label.getKey() + " (" + best(label.getValue()) + ")")
                .collect(Collectors.joining("; "));
    }

    private static String best(Explanation own) {
        String named = own.contributions().entrySet().stream()
                .filter(reason -> reason.getValue() == null || reason.getValue() > 0)
                .limit(MOST_NAMED)
                .map(Map.Entry::getKey)
                .collect(Collectors.joining(", "));
        return named.isEmpty() && own.baseRate() != null ? "base rate" : named;
    }

    /** By the labels' names. */
    public Map<String, Explanation> explain(int row, int[] labels) {
        Map<String, Explanation> byLabel = new LinkedHashMap<>();
        for (int label : labels) {
            Map<String, Double> own = new LinkedHashMap<>();
            reasons(row, label).forEach(reason -> own.put(reason.feature(), orNull(reason.contribution())));
            byLabel.put(
                    model.schema().labels().name(label),
                    new Explanation(own, baseRates == null ? null : baseRates[label], orNull(model.threshold(label))));
        }
        return byLabel;
    }

    private static Double orNull(double number) {
        return Double.isNaN(number) ? null : number;
    }

    /**
     * For a linear model, the row's features that move the label's margin, the strongest first. Other learners have no
     * such sum, so for them it is the label's features that the row has, by rank. A piece or an opening counts as the
     * text's own word, and words that hold the same piece share it equally.
     */
    public List<Reason> reasons(int row, int label) {
        Ranking ranking = model.features(label);
        Node node = model.node(label);
        Map<String, Double> sums = new LinkedHashMap<>();
        if (node != null && node.model() instanceof LinearModel linear) {
            int[] features = ranking.columns();
            double[] inTrees = linear.trees() == null
                    ? new double[features.length]
                    : linear.trees().contributions(place -> cell(row, features[place]), features.length);
            for (int place = 0; place < features.length; place++) {
                int feature = features[place];
                if (inTrees[place] != 0) {
                    add(sums, row, feature, inTrees[place]);
                }
                if (has(row, feature)) {
                    add(
                            sums,
                            row,
                            feature,
                            linear.contribution(place, cell(row, feature)) - typical(linear, place, feature));
                }
            }
        } else {
            IntStream.range(0, ranking.size())
                    .filter(rank -> has(row, ranking.features()[rank]) && ranking.scores()[rank] > 0)
                    .forEach(rank -> add(sums, row, ranking.features()[rank], Double.NaN));
        }
        return sums.entrySet().stream()
                .map(sum -> new Reason(sum.getKey(), sum.getValue()))
                .filter(reason -> reason.contribution() != 0)
                .sorted(Comparator.comparingDouble(reason -> -Math.abs(reason.contribution())))
                .toList();
    }

    private void add(Map<String, Double> sums, int row, int feature, double contribution) {
        Feature term = declared(feature);
        if (term == null || !term.isWord() || !texts.containsKey(term.textColumn())) {
            sums.merge(name(row, feature), contribution, Double::sum);
            return;
        }
        if (row != wordsRow) {
            words.clear();
            wordsRow = row;
        }
        List<String> own = words.computeIfAbsent(
                        term.textColumn(),
                        column -> new OwnWords(texts.get(column).get(row), term.tokenizer()))
                .of(term.term());
        own.forEach(word -> sums.merge(term.textColumn() + ":" + word, contribution / own.size(), Double::sum));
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
        return isCategory(feature) && has(row, feature)
                ? name + "=" + declared(feature).values().get((int) cell(row, feature))
                : name;
    }
}
