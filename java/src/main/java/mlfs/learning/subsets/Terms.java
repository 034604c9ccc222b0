package mlfs.learning.subsets;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import mlfs.common.Job;
import mlfs.data.Column;
import mlfs.data.Dataset;
import mlfs.data.encoding.Basis;
import mlfs.data.encoding.Encoder;

/** Every term that a label's model may have, with its columns and the scales of their weights' Cauchy priors. */
final class Terms {
    /** The scale for a presence, and for two standard deviations of a measurement (Gelman and others, 2008). */
    private static final double SCALE = 2.5;

    /** The columns of one term share its effect. */
    private static final double SCALE_AMONG_SEVERAL = 0.5;

    private static final int MOST_VALUES_TOGETHER = 20;

    /** The prior probability of each of a number's shapes but the straight one. */
    private static final double OTHER_SHAPE = 0.2;

    final List<Column> columns = new ArrayList<>();
    final List<Double> scales = new ArrayList<>();
    final List<List<Term>> byVariable = new ArrayList<>();

    /** The terms that are in every model. */
    final List<Term> kept = new ArrayList<>();

    private final Dataset data;

    private record Encoded(List<Basis> bases, List<Column> columns) {}

    Terms(Dataset data, BitSet keptFeatures, Job job) {
        this.data = data;
        Encoder encoder = new Encoder(data);
        List<Encoded> all = job.map(data.featureCount(), feature -> {
            if (data.features().get(feature).size() == 0) {
                return null;
            }
            List<Basis> bases = new ArrayList<>(encoder.straight(feature));
            encoder.flexible(feature, true).stream()
                    .filter(basis -> basis instanceof Basis.Spline || basis instanceof Basis.Missing)
                    .forEach(bases::add);
            return new Encoded(bases, encoder.columns(bases));
        });
        for (int feature = 0; feature < all.size(); feature++) {
            if (all.get(feature) != null) {
                add(all.get(feature), keptFeatures.get(feature));
            }
        }
    }

    private void add(Encoded encoded, boolean keep) {
        List<Basis> bases = encoded.bases();
        int first = columns.size();
        encoded.columns().forEach(this::addColumn);
        if (keep) {
            kept.add(new Term(-1, bases, range(first, bases.size()), false, 0));
            return;
        }
        boolean hasMissing = bases.get(bases.size() - 1) instanceof Basis.Missing;
        List<Basis> known = bases.subList(0, bases.size() - (hasMissing ? 1 : 0));
        byVariable.addAll(known.get(0) instanceof Basis.Value ? category(known, first) : List.of(number(known, first)));
        if (hasMissing) {
            byVariable.add(List.of(single(byVariable.size(), bases, first, known.size(), 1)));
        }
    }

    /** One value may differ from the rest, or all from each other. */
    private List<List<Term>> category(List<Basis> values, int first) {
        int count = values.size();
        int variable = byVariable.size();
        if (count > MOST_VALUES_TOGETHER) {
            return IntStream.range(0, count)
                    .mapToObj(value -> List.of(single(variable + value, values, first, value, 1)))
                    .toList();
        }
        List<Term> terms = new ArrayList<>();
        IntStream.range(0, count).forEach(value -> terms.add(single(variable, values, first, value, 0.5 / count)));
        terms.add(new Term(variable, values, range(first, count), false, Math.log(0.5)));
        return List.of(terms);
    }

    /** A measurement is straight, straight in its rank, or bent. An amount is straight, or so in its logarithm. */
    private List<Term> number(List<Basis> bases, int first) {
        int variable = byVariable.size();
        if (bases.size() > 1) {
            List<Basis> splines = bases.subList(1, bases.size());
            return List.of(
                    single(variable, bases, first, 0, 1 - 2 * OTHER_SHAPE),
                    single(variable, bases, first, 1, OTHER_SHAPE),
                    new Term(variable, splines, range(first + 1, splines.size()), false, Math.log(OTHER_SHAPE)));
        }
        Column line = columns.get(first);
        int feature = bases.get(0).feature();
        if (line.isBinary()
                || !data.feature(feature).isNumeric()
                || !Encoder.isSparseAmount(data, feature)
                || Arrays.stream(line.values()).anyMatch(cell -> cell < 0)) {
            return List.of(single(variable, bases, first, 0, 1));
        }
        addColumn(new Column(
                line.rows(), Arrays.stream(line.values()).map(Math::log1p).toArray()));
        return List.of(
                single(variable, bases, first, 0, 0.5),
                new Term(variable, bases, range(columns.size() - 1, 1), true, Math.log(0.5)));
    }

    private static Term single(int variable, List<Basis> bases, int first, int place, double share) {
        return new Term(variable, List.of(bases.get(place)), range(first + place, 1), false, Math.log(share));
    }

    private static int[] range(int first, int count) {
        return IntStream.range(first, first + count).toArray();
    }

    private void addColumn(Column column) {
        double squares = 0;
        for (int entry = 0; entry < column.size(); entry++) {
            squares += column.value(entry) * column.value(entry);
        }
        boolean centred = !column.isBinary() && column.size() == data.rowCount();
        double usual = squares > 0 ? Math.sqrt(squares / column.size()) : 1;
        columns.add(column);
        scales.add(SCALE / (centred ? 2 * usual : usual));
    }

    /** The scale of the prior of the weight of one of a term's columns. */
    double scale(Term term, int place) {
        double scale = scales.get(term.columns()[place]);
        return term.columns().length > 1 && term.variable() >= 0 ? SCALE_AMONG_SEVERAL * scale : scale;
    }
}
