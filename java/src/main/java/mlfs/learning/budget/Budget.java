package mlfs.learning.budget;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import mlfs.common.Job;
import mlfs.common.Options;
import mlfs.data.Dataset;
import mlfs.data.text.TokenKind;
import mlfs.learning.LearnOptions;
import mlfs.learning.Node;
import mlfs.learning.NodePredictor;
import mlfs.learning.Trainer;
import mlfs.learning.linear.LinearModel;
import mlfs.learning.tuning.heldout.HeldOut;
import mlfs.learning.tuning.heldout.TunedDecisions;
import mlfs.learning.weighting.TextLength;
import mlfs.learning.weighting.TfIdf;
import mlfs.learning.weighting.Weighting;
import mlfs.selection.Problem;
import mlfs.selection.Ranking;
import mlfs.selection.Selection;
import mlfs.selection.embedded.ScaledColumns;

/** Fits the labels of one dataset within a budget. */
public final class Budget {
    /** All labels are rehearsed, which they must be to compete, while rows times labels are at most this. */
    private static final long MOST_REHEARSED_CELLS = 20_000_000;

    private static final int SAMPLED_LABELS = 400;

    /** A half would give every text the same Euclidean length, which is too hard on the long ones. */
    private static final double LENGTH_POWER = 0.4;

    /** The refit takes a third of the time, so it reports the progress of every third label. */
    private static final int REFIT_REPORTS_EVERY = 3;

    private final Selection all;
    private final Options options;
    private final Job job;
    private final Weighting weighting;
    private final Dataset data;
    private final List<Problem> varied;
    private final LabelFitter fitter;
    private final ScaledColumns scaled;

    private Budget(Selection all, List<Problem> varied, Options options, Job job) {
        this.all = all;
        this.varied = varied;
        this.options = options;
        this.job = job;
        weighting = weighting(all.data());
        Dataset distinct = CopiedFeatures.emptied(all.data());
        data = weighting == null ? distinct : weighting.apply(distinct, job);
        LabelEffort plan = LabelEffort.of(options.get(LearnOptions.BUDGET), varied, options.get(LearnOptions.OPTIMIZE));
        fitter = new LabelFitter(TrainingRows.of(data), plan);
        scaled = fitter.rows().scaled();
    }

    /** Fits the selection's problems from all features, advancing the job by one step for each. */
    public static NodePredictor fit(Selection all, Options options, Job job) {
        List<Problem> varied =
                all.problems().stream().filter(TrainingRows::varies).toList();
        job.advance(all.problems().size() - varied.size());
        return varied.isEmpty()
                ? Trainer.predictor(
                        all, all.problems().stream().map(Node::constant).toList(), null, null, options)
                : new Budget(all, varied, options, job).fit();
    }

    /** Only a weighting that reads no column beyond a label's own will do. It may be null. */
    private static Weighting weighting(Dataset data) {
        if (!TextLength.suits(data)) {
            return TfIdf.ofCountsAlone(data);
        }
        long words = IntStream.range(0, data.featureCount())
                .filter(index -> data.feature(index).isWord() && TokenKind.of(data.feature(index)) == TokenKind.WORDS)
                .mapToLong(index -> data.features().get(index).size())
                .sum();
        return new TextLength(LENGTH_POWER, Math.max(1, (double) words / data.rowCount()));
    }

    private NodePredictor fit() {
        double penalty = Allocation.penalty(fitter, job);
        LabelWeights[] kept = select(penalty);

        boolean everyLabel = varied.size() <= Math.max(SAMPLED_LABELS, MOST_REHEARSED_CELLS / data.rowCount());
        LabelSample sample = LabelSample.of(varied, everyLabel ? varied.size() : SAMPLED_LABELS);
        long features = sample.problems().stream()
                .mapToLong(problem -> kept[problem.label()].ranking(scaled).size())
                .sum();
        Rehearsal.Result result =
                new Rehearsal(data, sample, penalty, job).run(fitter, features, options.get(Options.SEED));
        List<HeldOut> heldOut = byLabel(sample, result.heldOut());
        TunedDecisions decisions =
                TunedDecisions.fit(data, all.enforced(), heldOut, options.get(LearnOptions.OPTIMIZE), everyLabel, job);
        // A label's own calibration would set the sampled ones apart in a row's ranking, so all take the others'.
        int unsampled = everyLabel
                ? -1
                : varied.stream()
                        .filter(problem -> !sample.problems().contains(problem))
                        .findFirst()
                        .orElse(varied.get(0))
                        .label();

        List<Node> nodes =
                new ArrayList<>(all.problems().stream().map(Node::constant).toList());
        job.forEach(varied.size(), i -> {
            Problem problem = varied.get(i);
            LabelWeights fitted = fitter.refits(problem, kept[problem.label()], penalty)
                    .apply(result.cost())
                    .shifted(result.shift().of(problem));
            kept[problem.label()] = null;
            Ranking ranking = fitted.ranking(scaled);
            LinearModel model =
                    fitted.model(ranking.columns(), scaled, data.schema().features());
            int decided = everyLabel ? problem.label() : unsampled;
            nodes.set(problem.label(), decisions.node(decided, ranking, model, Rehearsal.LEARNER, result.cost()));
            job.advance(i % REFIT_REPORTS_EVERY == 0 ? 1 : 0);
        });
        return Trainer.predictor(all, nodes, weighting, decisions.competition(), options);
    }

    /** By label, what it keeps of its shortlist. */
    private LabelWeights[] select(double penalty) {
        List<LabelWeights> shortlists = job.map(varied.size(), i -> {
            job.advance(i % REFIT_REPORTS_EVERY == 0 ? 0 : 1);
            return fitter.shortlist(varied.get(i), penalty);
        });
        List<LabelWeights> kept = Allocation.spend(shortlists, fitter.plan().total(), scaled, job);
        LabelWeights[] byLabel = new LabelWeights[data.labelCount()];
        IntStream.range(0, varied.size()).forEach(i -> byLabel[varied.get(i).label()] = kept.get(i));
        return byLabel;
    }

    private List<HeldOut> byLabel(LabelSample sample, List<HeldOut> sampled) {
        HeldOut[] byLabel = new HeldOut[data.labelCount()];
        varied.forEach(problem -> byLabel[problem.label()] = HeldOut.of(data, problem, List.of(), Rehearsal.LEARNER));
        IntStream.range(0, sample.size())
                .forEach(i -> byLabel[sample.problems().get(i).label()] = sampled.get(i));
        return Arrays.asList(byLabel);
    }
}
