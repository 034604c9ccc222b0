package mlfs.learning.subsets;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import mlfs.data.Column;
import mlfs.data.Dataset;
import mlfs.data.Feature;
import mlfs.data.encoding.Basis;
import mlfs.learning.Effect;
import mlfs.learning.Shape;

/** Tells a label's most probable subset in terms of the user's features. */
final class Findings {
    /** To call noise a signal is worse than to add a wrong feature to right ones. */
    private static final double LEAST_ODDS_OF_SIGNAL = 19;

    /** A feature is listed if the odds are 3 to 1 that it, or one in its place, matters. */
    private static final double LEAST_PROBABILITY = 0.75;

    /** A rival is named if it is this likely beside the listed feature. */
    private static final double LEAST_ODDS_OF_RIVAL = 0.05;

    private Findings() {}

    /** Largest effect first. */
    static List<Finding> of(Dataset data, Subset subset, Sample sample) {
        double rivals = subset.doubts().values().stream()
                .mapToDouble(Doubt::rivalOdds)
                .max()
                .orElse(0);
        if (subset.logOdds() + Math.log1p(rivals) < Math.log(LEAST_ODDS_OF_SIGNAL)) {
            return List.of();
        }
        return subset.terms().stream()
                .filter(term -> subset.doubts().get(term).probabilityOfAny() >= LEAST_PROBABILITY)
                .map(term -> finding(data, term, subset, sample))
                .sorted(Comparator.comparingDouble(finding -> -Math.abs(finding.size())))
                .toList();
    }

    private static Finding finding(Dataset data, Term term, Subset subset, Sample sample) {
        Feature feature = data.feature(term.feature());
        Doubt doubt = subset.doubts().get(term);
        List<Finding.StandIn> standIns = doubt.rivals().entrySet().stream()
                .filter(rival -> rival.getKey().feature() != term.feature())
                .filter(rival ->
                        rival.getValue() >= Math.log(LEAST_ODDS_OF_RIVAL) || sample.areNearCopies(term, rival.getKey()))
                .map(rival -> new Finding.StandIn(
                        data.feature(rival.getKey().feature()).name(), doubt.certainty() * Math.exp(rival.getValue())))
                .sorted(Comparator.comparingDouble(standIn -> -standIn.certainty()))
                .toList();
        double[] weights = subset.weights().get(term);
        double[] adds = new double[sample.rowCount];
        for (int place = 0; place < weights.length; place++) {
            Column column = sample.columns[term.columns()[place]];
            for (int entry = 0; entry < column.size(); entry++) {
                adds[column.rows()[entry]] += weights[place] * column.value(entry);
            }
        }
        double mean = Arrays.stream(adds).average().orElseThrow();
        double size = Math.sqrt(
                Arrays.stream(adds).map(one -> (one - mean) * (one - mean)).sum() / adds.length);
        double trend = weights[0];
        Effect effect;
        if (weights.length > 1) {
            effect = shaped(feature, term, weights, mean);
            // A spline has a direction if its rise makes up most of it.
            double rise = sample.correlation(Column.of(adds), sample.columns[term.columns()[0]]);
            trend = feature.isNumeric() && rise * rise > 0.5 ? rise : 0;
        } else if (term.bases().get(0) instanceof Basis.Line && Effect.hasTwoNamedValues(feature)) {
            effect = new Effect(Effect.valueOf(feature, trend > 0 ? 1 : 0), Math.abs(trend), null);
            trend = 1;
        } else {
            effect = straight(feature, term, trend);
        }
        return new Finding(feature.name(), effect, doubt.certainty(), trend < 0 ? -size : size, trend != 0, standIns);
    }

    private static Effect straight(Feature feature, Term term, double weight) {
        Basis basis = term.bases().get(0);
        if (basis instanceof Basis.Line line) {
            String unit = line.unit() == 1 ? "" : " / " + Shape.rounded(line.unit());
            return term.logarithm()
                    ? new Effect("log(1 + " + feature.name() + unit + ")", weight, null)
                    : new Effect(feature.name(), weight / line.unit(), null);
        }
        if (basis instanceof Basis.Value value) {
            return new Effect(Effect.valueOf(feature, value.value()), weight, null);
        }
        return basis instanceof Basis.Missing
                ? new Effect("missing(" + feature.name() + ")", weight, null)
                : new Effect("rank(" + feature.name() + ")", Double.NaN, null);
    }

    private static Effect shaped(Feature feature, Term term, double[] weights, double mean) {
        double[] knots = term.bases().get(0) instanceof Basis.Spline spline ? spline.knots() : null;
        double[] adds = new double[knots == null ? weights.length : knots.length];
        Arrays.setAll(
                adds,
                at -> IntStream.range(0, weights.length)
                                .mapToDouble(place ->
                                        weights[place] * term.bases().get(place).at(knots == null ? at : knots[at]))
                                .sum()
                        - mean);
        return knots == null
                ? new Effect(feature.name(), Double.NaN, new Shape(null, feature.values(), adds))
                : new Effect("spline(" + feature.name() + ")", Double.NaN, new Shape(knots, null, adds));
    }
}
