package mlfs.learning.tuning.names;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import mlfs.common.Job;
import mlfs.data.Column;
import mlfs.data.Dataset;
import mlfs.data.RowSets;
import mlfs.learning.tuning.InnerFold;
import mlfs.learning.weighting.Weighting;
import mlfs.selection.Problem;

/** Each label's {@link NamePrior}: the likeness of a row to its name, as far as all labels' rows bear that out. */
public final class NamePriors {
    public static final NamePriors NONE = new NamePriors(List.of(), List.of(), Map.of(), 0, 0);

    /** So many labels, from the commonest to the rarest, say how far names can be trusted. */
    private static final int SAMPLED_LABELS = 1000;

    /** A smaller weight is not worth its place in the model. */
    private static final double LEAST_WEIGHT = 0.02;

    private static final int MOST_TERMS = 100;

    /** The most of a label's budget that its name may take. */
    private static final double BUDGET_SHARE = 1.0 / 3;

    /** A label without a row is expected in no more of so many new rows than this. */
    private static final double MOST_UNSEEN_COUNT = 0.5;

    /** A label's fitted weights say again some of what its name says, so they start from this share of it. */
    private static final double SHARE_BESIDE_ROWS = 0.7;

    /** By label; empty if names tell nothing. */
    private final List<Likeness> byLabel;

    private final ThreadLocal<RowLikeness> rows;
    private final Map<Integer, Double> centres;
    private final double unseenCount;

    private NamePriors(
            List<Likeness> byLabel,
            List<Column> cells,
            Map<Integer, Double> centres,
            int rowCount,
            double unseenCount) {
        this.byLabel = byLabel;
        this.centres = centres;
        this.unseenCount = unseenCount;
        rows = ThreadLocal.withInitial(() -> new RowLikeness(cells, rowCount));
    }

    /**
     * @param problems those that have something to learn
     * @param weighting what is done to rows before the model sees them, or null
     * @param budget the features that a label may keep on average, or null
     */
    public static NamePriors of(NameTerms names, List<Problem> problems, Weighting weighting, Integer budget, Job job) {
        int mostTerms = Math.min(MOST_TERMS, budget == null ? MOST_TERMS : (int) (BUDGET_SHARE * budget));
        Dataset data = names.data();
        List<List<Likeness>> channels = new ArrayList<>(names.channels());
        // A vector has more places than a budget can spare.
        NameVectors vectors = budget == null ? NameVectors.of(data) : NameVectors.NONE;
        channels.addAll(vectors.channels());
        if (channels.isEmpty() || mostTerms == 0) {
            return NONE;
        }
        List<Column> named = new ArrayList<>(Collections.nCopies(data.featureCount(), Column.EMPTY));
        channels.stream()
                .flatMap(List::stream)
                .flatMapToInt(likeness -> IntStream.of(likeness.features()))
                .forEach(feature -> named.set(feature, data.features().get(feature)));
        if (vectors.channels().isEmpty() && named.stream().allMatch(column -> column.size() == 0)) {
            return NONE;
        }
        Dataset own = data.withFeatures(data.schema().features(), named);
        List<Column> cells = new ArrayList<>((weighting == null ? own : weighting.apply(own, job)).features());
        vectors.cells().forEach(cells::set);

        ThreadLocal<RowLikeness> rows = ThreadLocal.withInitial(() -> new RowLikeness(cells, data.rowCount()));
        int sampled = Math.min(problems.size(), SAMPLED_LABELS);
        List<Trust.Sample> samples = job.map(sampled, place -> {
            Problem problem = problems.get((int) ((long) place * problems.size() / sampled));
            return Trust.Sample.of(
                    data,
                    problem,
                    ofLabel(channels, problem.label()).stream()
                            .map(rows.get()::of)
                            .toList());
        });
        double[] trust = new Trust(samples, channels.size(), job).weights();
        if (Arrays.stream(trust).allMatch(weight -> weight == 0)) {
            return NONE;
        }
        // Of a label that is unknown in every row, not even the rate can be guessed.
        List<Likeness> byLabel = job.map(
                data.labelCount(),
                label -> !data.hasGroundTruth(label)
                        ? Likeness.NONE
                        : Likeness.sum(ofLabel(channels, label), trust)
                                .strongest(mostTerms, LEAST_WEIGHT, vectors.centres()::containsKey));
        return new NamePriors(byLabel, cells, vectors.centres(), data.rowCount(), unseenCount(data));
    }

    private static List<Likeness> ofLabel(List<List<Likeness>> channels, int label) {
        return channels.stream().map(channel -> channel.get(label)).toList();
    }

    /** Labels without a row share about as many of the next rows as there are labels with one (Good and Turing). */
    private static double unseenCount(Dataset data) {
        int[] labelsWith = new int[2];
        data.labels().stream()
                .mapToInt(label -> label.presentRows().length)
                .filter(count -> count < 2)
                .forEach(count -> labelsWith[count]++);
        return Math.min(MOST_UNSEEN_COUNT, (labelsWith[1] + 1.0) / (labelsWith[0] + 1));
    }

    /** How many features a label's name brings. */
    private int size(int label) {
        return byLabel.isEmpty() ? 0 : byLabel.get(label).size();
    }

    /** The places in a budget that names take, on average over some labels and rounded up. */
    public int meanSize(List<Problem> problems) {
        return (int) Math.ceil(problems.stream()
                .mapToInt(problem -> size(problem.label()))
                .average()
                .orElse(0));
    }

    /** For a label that has only its name. */
    public NamePrior of(int label) {
        return size(label) == 0
                ? NamePrior.NONE
                : new NamePrior(byLabel.get(label), centres, rows.get().of(byLabel.get(label)), 1);
    }

    /** For a label that has rows too. */
    public NamePrior beforeFitting(int label) {
        return of(label).times(SHARE_BESIDE_ROWS);
    }

    /** Whether a label has no positive row, but a name to go by. */
    public boolean standsAlone(Problem problem) {
        return problem.positiveWeight() <= 0 && size(problem.label()) > 0;
    }

    /** The bias of a label that {@link #standsAlone}: the more rows are like its name, the less that tells. */
    public double bias(Problem weighed, InnerFold fold, NamePrior prior) {
        Column like = prior.margins();
        int[] own = weighed.rows() == null ? like.rows() : RowSets.intersection(like.rows(), weighed.rows());
        double[] margins = new double[own.length + 1];
        double[] weights = new double[own.length + 1];
        weights[own.length] = weighed.negativeWeight() + 1;
        for (int place = 0; place < own.length; place++) {
            margins[place] = weighed.rows() == null ? like.value(place) : like.at(own[place]);
            weights[place] = fold.weights()[own[place]];
            weights[own.length] -= weights[place];
        }
        return Intercept.of(margins, weights, unseenCount * fold.share());
    }
}
