package mlfs.learning.tuning.panel;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import mlfs.common.Job;
import mlfs.data.Block;
import mlfs.data.Dataset;
import mlfs.learning.ColumnPlan;
import mlfs.learning.tuning.InnerFold;
import mlfs.learning.tuning.LabelSample;
import mlfs.learning.tuning.TuningGoal;
import mlfs.selection.Problem;

/** Chooses a panel in each fold from its training rows alone, so that held-out rows judge the choice as well. */
public final class Panels {
    /** The numbers that one fold's search may hold. Labels beyond a third of them are sampled, and columns screened. */
    private static final int MOST_CELLS = 15_000_000;

    private static final int LEAST_LABELS = 100;
    private static final int LEAST_REGRESSORS_PER_PLACE = 6;

    /** The size of a panel that only a price limits, as far as memory is planned. */
    private static final int USUAL_SIZE = 100;

    private final Dataset data;
    private final ColumnPlan plan;
    private final boolean withPairs;
    private final List<Block> blocks;
    private final List<String> names;
    private final BitSet forced = new BitSet();

    /** {@code withPairs} says that the labels' models can use columns that tell only together. */
    public Panels(Dataset data, ColumnPlan plan, boolean withPairs) {
        this.withPairs = withPairs;
        this.data = data;
        this.plan = plan;
        Set<String> kept = plan.keptColumns(data).stream()
                .map(block -> block.input().name())
                .collect(Collectors.toSet());
        blocks = data.schema().blocks().stream()
                .filter(block -> plan.isPriced(block.input().name())
                        || kept.contains(block.input().name()))
                .toList();
        names = blocks.stream().map(block -> block.input().name()).toList();
        IntStream.range(0, names.size()).forEach(column -> forced.set(column, kept.contains(names.get(column))));
    }

    /** For each of the folds, the features of its panel. */
    public List<BitSet> choose(List<Problem> problems, List<InnerFold> folds, TuningGoal goal, Job job) {
        if ((plan.most() == null || plan.most() >= names.size())
                && (plan.maxCost() == null
                        || plan.maxCost().compareTo(plan.costs().of(names)) >= 0)) {
            BitSet all = features(IntStream.range(0, names.size()));
            return folds.stream().map(fold -> all).toList();
        }
        EncodedColumns encoded = EncodedColumns.of(data, blocks, job);
        LabelSample sample = LabelSample.of(
                problems,
                Math.max(
                        LEAST_LABELS, MOST_CELLS / 3 / (1 + encoded.regressors().size())));
        return job.map(
                folds.size(),
                fold -> features(choose(encoded, new Targets(data, sample, folds.get(fold), goal), job).stream()));
    }

    private BitSet choose(EncodedColumns encoded, Targets targets, Job job) {
        int size = Math.min(names.size(), plan.most() == null ? USUAL_SIZE : plan.most());
        int mostRegressors = Math.max(LEAST_REGRESSORS_PER_PLACE * size, MOST_CELLS / (targets.size() + 3 * size));
        Purse purse = new Purse(names, plan);
        Offers offers = new Offers(encoded, forced, targets, purse, mostRegressors);
        if (withPairs) {
            Pairs.best(encoded, targets).forEach(offers::add);
        }
        LeastSquares fit = new LeastSquares(
                offers.regressors, offers.open.stream().map(Offer::regressors).toList(), targets);
        purse.take(forced.stream().toArray());
        Arrays.stream(offers.kept).forEach(fit::enter);
        StepwiseSearch search = new StepwiseSearch(fit, offers.open, purse, job);
        return plan.maxCost() == null ? search.best(0) : search.best(1, 0.5, 0);
    }

    private BitSet features(IntStream columns) {
        BitSet features = new BitSet();
        columns.flatMap(column -> Arrays.stream(blocks.get(column).features())).forEach(features::set);
        return features;
    }
}
