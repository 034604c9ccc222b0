package mlfs.learning.budget;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import mlfs.common.Job;
import mlfs.data.Dataset;
import mlfs.data.text.TokenKind;
import mlfs.learning.Estimate;
import mlfs.learning.Node;
import mlfs.learning.NodeScores;
import mlfs.learning.Recipe;
import mlfs.learning.decision.Thresholds;
import mlfs.learning.linear.LinearModel;
import mlfs.learning.tuning.TunedFit;
import mlfs.learning.tuning.Tuner;
import mlfs.learning.tuning.TuningGoal;
import mlfs.learning.tuning.heldout.HeldOut;
import mlfs.learning.tuning.heldout.TunedDecisions;
import mlfs.learning.weighting.TextLength;
import mlfs.learning.weighting.TfIdf;
import mlfs.learning.weighting.Weighting;
import mlfs.selection.Count;
import mlfs.selection.Problem;
import mlfs.selection.Ranking;
import mlfs.selection.Selection;
import mlfs.selection.Selector;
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
    private final Recipe.Tuned recipe;
    private final int perLabel;
    private final Job job;
    private final Weighting weighting;
    private final Dataset data;
    private final List<Problem> varied;
    private final LabelFitter fitter;
    private final ScaledColumns scaled;

    private Budget(Selection all, List<Problem> varied, Recipe.Tuned recipe, int perLabel, Job job) {
        this.all = all;
        this.varied = varied;
        this.recipe = recipe;
        this.perLabel = perLabel;
        this.job = job;
        weighting = weighting(all.data());
        Dataset distinct = CopiedFeatures.emptied(all.data());
        data = weighting == null ? distinct : weighting.apply(distinct, job);
        LabelEffort plan = LabelEffort.of(perLabel, varied, recipe.goal());
        fitter = new LabelFitter(TrainingRows.of(data), plan);
        scaled = fitter.rows().scaled();
    }

    /** Fits the selection's problems from all features, advancing the job by one step for each. */
    public static TunedFit fit(Dataset data, Recipe.Tuned recipe, int perLabel, Job job) {
        Selection all = Selector.forSweep(data, List.of()).select(recipe.selection(), Count.ALL, job);
        List<Problem> varied =
                all.problems().stream().filter(TrainingRows::varies).toList();
        job.advance(all.problems().size() - varied.size());
        return varied.isEmpty() ? Tuner.constant(all, recipe) : new Budget(all, varied, recipe, perLabel, job).fit();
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

    private TunedFit fit() {
        double penalty = Allocation.penalty(fitter, job);
        LabelWeights[] kept = select(penalty);

        boolean everyLabel = varied.size() <= Math.max(SAMPLED_LABELS, MOST_REHEARSED_CELLS / data.rowCount());
        LabelSample sample = LabelSample.of(varied, everyLabel ? varied.size() : SAMPLED_LABELS);
        long features = sample.problems().stream()
                .mapToLong(problem -> kept[problem.label()].ranking(scaled).size())
                .sum();
        Rehearsal.Result result = new Rehearsal(data, sample, penalty, job).run(fitter, features, recipe.seed());
        List<HeldOut> heldOut = byLabel(sample, result.heldOut());
        TunedDecisions decisions = TunedDecisions.fit(data, all.enforced(), heldOut, recipe.goal(), everyLabel, job);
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
        Selection selection = new Selection(
                all.data(),
                all.method(),
                Math.min(perLabel, all.available()),
                all.available(),
                all.problems(),
                nodes.stream().map(Node::features).toList(),
                null,
                all.order(),
                0);
        return new TunedFit(
                selection,
                weighting,
                NodeScores.of(all, recipe.selection(), nodes, decisions.competition()),
                new Thresholds(decisions.calibratedThresholds(nodes, label -> everyLabel ? label : unsampled)),
                Estimate.of(TuningGoal.MICRO_F1, decisions.microF(), all.data()));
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
