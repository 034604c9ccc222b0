package mlfs.learning.budget;

import java.util.ArrayList;
import java.util.List;
import mlfs.common.Job;
import mlfs.common.Options;
import mlfs.data.Dataset;
import mlfs.learning.LearnOptions;
import mlfs.learning.Node;
import mlfs.selection.Problem;
import mlfs.selection.Ranking;
import mlfs.selection.embedded.ScaledColumns;

/** Fits the labels of one dataset within a budget. */
public final class Budget {
    private Budget() {}

    /** A node for each problem. It advances the job by one step for each. */
    public static List<Node> fit(Dataset data, List<Problem> problems, Options options, Job job) {
        int budget = options.get(LearnOptions.BUDGET);
        List<Problem> varied =
                problems.stream().filter(problem -> !problem.isConstant()).toList();
        job.advance(problems.size() - varied.size());
        LabelFitter fitter = new LabelFitter(TrainingRows.of(data));
        ScaledColumns scaled = fitter.rows().scaled();
        Shortlister shortlister = new Shortlister(budget, varied);
        double penalty = shortlister.penalty(fitter, job);
        List<LabelWeights> shortlists = job.map(varied.size(), i -> {
            job.advance(1);
            return shortlister.shortlist(fitter, varied.get(i), penalty);
        });
        List<LabelWeights> kept = Shortlister.spend(shortlists, (long) budget * varied.size(), scaled, job);
        double cost = 1;
        List<Node> nodes = new ArrayList<>(problems.stream().map(Node::constant).toList());
        job.forEach(varied.size(), i -> {
            LabelWeights fitted = fitter.refits(varied.get(i), kept.get(i), penalty).apply(cost);
            Ranking ranking = fitted.ranking(scaled);
            nodes.set(
                    varied.get(i).label(),
                    new Node(ranking, fitted.model(ranking.columns(), scaled, data.schema().features()), 0.3, "logistic", cost));
        });
        return nodes;
    }
}
