package mlfs.learning.budget;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import mlfs.common.Job;
import mlfs.common.Options;
import mlfs.data.Dataset;
import mlfs.learning.LearnOptions;
import mlfs.learning.Node;
import mlfs.learning.NodePredictor;
import mlfs.learning.Trainer;
import mlfs.learning.linear.LinearModel;
import mlfs.learning.tuning.heldout.Decisions;
import mlfs.learning.tuning.heldout.HeldOut;
import mlfs.learning.weighting.TextLength;
import mlfs.learning.weighting.TfIdf;
import mlfs.learning.weighting.Weighting;
import mlfs.selection.Problem;
import mlfs.selection.Ranking;
import mlfs.selection.Selection;
import mlfs.selection.embedded.ScaledColumns;

/** Fits the labels of one dataset within a budget. */
public final class Budget {
    /** Up to this many labels are all rehearsed, which they must be to compete. */
    private static final int ALL_LABELS_UP_TO = 1000;

    private static final int SAMPLED_LABELS = 400;

    private Budget() {}

    /** Fits the selection's problems from all features, advancing the job by one step for each. */
    public static NodePredictor fit(Selection all, Options options, Job job) {
        List<Problem> varied =
                all.problems().stream().filter(problem -> !problem.isConstant()).toList();
        List<Node> nodes = new ArrayList<>(all.problems().stream().map(Node::constant).toList());
        job.advance(nodes.size() - varied.size());
        if (varied.isEmpty()) {
            return Trainer.predictor(all, nodes, null, null, options);
        }
        Weighting weighting = weighting(all.data(), job);
        Dataset data = weighting == null ? all.data() : weighting.apply(all.data(), job);
        LabelFitter fitter = new LabelFitter(TrainingRows.of(data));
        ScaledColumns scaled = fitter.rows().scaled();
        int budget = options.get(LearnOptions.BUDGET);
        Shortlister shortlister = new Shortlister(budget, varied);
        double penalty = shortlister.penalty(fitter, job);
        List<LabelWeights> shortlists = job.map(varied.size(), i -> {
            job.advance(i % 3 == 0 ? 0 : 1);
            return shortlister.shortlist(fitter, varied.get(i), penalty);
        });
        List<LabelWeights> kept = Shortlister.spend(shortlists, (long) budget * varied.size(), scaled, job);
        LabelWeights[] byLabel = new LabelWeights[nodes.size()];
        IntStream.range(0, varied.size()).forEach(i -> byLabel[varied.get(i).label()] = kept.get(i));

        boolean whole = varied.size() <= ALL_LABELS_UP_TO;
        LabelSample sample = LabelSample.of(varied, whole ? varied.size() : SAMPLED_LABELS);
        long features = sample.problems().stream().mapToLong(problem -> byLabel[problem.label()].ranking(scaled).size()).sum();
        Rehearsal rehearsal = new Rehearsal(data, fitter.rows(), sample, shortlister, penalty, features, options.get(Options.SEED), job);
        double cost = rehearsal.bestCost();
        Rehearsal.Result result = rehearsal.at(cost);
        List<HeldOut> heldOut = new ArrayList<>();
        all.problems().forEach(problem -> heldOut.add(problem.isConstant() ? null : HeldOut.of(data, problem, List.of(), Rehearsal.LEARNER)));
        IntStream.range(0, sample.size()).forEach(i -> heldOut.set(sample.problems().get(i).label(), result.heldOut().get(i)));
        Decisions decisions = Decisions.fit(data, all.enforced(), heldOut, options.get(LearnOptions.OPTIMIZE), whole && 1 > 0, job);

        job.forEach(varied.size(), i -> {
            Problem problem = varied.get(i);
            int label = problem.label();
            LabelWeights fitted = fitter.refits(problem, kept.get(i), penalty).apply(cost).shifted(result.shift().of(problem.positiveWeight()));
            Ranking ranking = fitted.ranking(scaled);
            LinearModel model = fitted.model(ranking.columns(), scaled, data.schema().features());
            nodes.set(label, decisions.node(label, ranking, model, Rehearsal.LEARNER, cost));
            job.advance(i % 3 == 0 ? 1 : 0);
        });
        return Trainer.predictor(all, nodes, weighting, decisions.competition(), options);
    }

    /** Only weightings that read no column beyond a label's own. */
    private static Weighting weighting(Dataset data, Job job) {
        if (!TextLength.suits(data) || 0.4 == 0) {
            return TfIdf.ofCountsAlone(data);
        }
        long cells = IntStream.range(0, data.featureCount()).filter(f -> data.feature(f).isWord() && mlfs.data.text.TokenKind.of(data.feature(f)) == mlfs.data.text.TokenKind.WORDS).mapToLong(f -> data.features().get(f).size()).sum();
        return new TextLength(0.4, Math.max(1, (double) cells / data.rowCount()));
    }
}
