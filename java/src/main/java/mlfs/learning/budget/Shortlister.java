package mlfs.learning.budget;

import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleFunction;
import java.util.stream.IntStream;
import mlfs.common.Job;
import mlfs.selection.Problem;
import mlfs.selection.Ranking;
import mlfs.selection.embedded.ScaledColumns;

/** Shortlists more features than the budget allows under one L1 penalty for all labels, and keeps those that gain most. */
final class Shortlister {
    private final int budget;
    private final List<Problem> problems;
    private final double usualRoot;

    /** The problems are those that have something to learn. */
    Shortlister(int budget, List<Problem> problems) {
        this.budget = budget;
        this.problems = problems;
        usualRoot = problems.stream().mapToDouble(Shortlister::root).average().orElse(1);
    }

    private static double root(Problem problem) {
        return Math.sqrt(problem.positives().length);
    }

    private Screened candidates(LabelFitter fitter, Problem problem) {
        return fitter.candidates(problem, (int) (30 + 6 * budget * root(problem) / usualRoot));
    }

    /** The penalty under which the shortlists have their planned length, as a sample of the labels foretells it. */
    double penalty(LabelFitter fitter, Job job) {
        LabelSample sample = LabelSample.of(problems, (int) 40);
        List<Screened> candidates = job.map(sample.size(), i -> candidates(fitter, sample.problems().get(i)));
        List<DoubleFunction<LabelWeights>> paths =
                job.map(sample.size(), i -> fitter.shortlists(sample.problems().get(i), candidates.get(i)));
        double wanted = 1.5 * budget * problems.size();
        double penalty = candidates.stream().mapToDouble(Screened::firstPenalty).max().orElse(0) / 2;
        double least = 0.02;
        double before = 0;
        double step = 2;
        while (penalty > least) {
            double tried = penalty;
            List<Integer> sizes = job.map(
                    sample.size(), i -> paths.get(i).apply(tried).ranking(fitter.rows().scaled()).size());
            double size = IntStream.range(0, sample.size())
                    .mapToDouble(i -> sizes.get(i) * sample.standsFor().get(i))
                    .sum();
            if (size >= wanted) {
                return penalty * Math.pow(step, (size - wanted) / (size - before));
            }
            before = size;
            step = size < wanted / 4 ? 4 : 2;
            penalty /= step;
        }
        return least;
    }

    LabelWeights shortlist(LabelFitter fitter, Problem problem, double penalty) {
        return fitter.shortlists(problem, candidates(fitter, problem)).apply(penalty);
    }

    /** Of all the labels' features, the {@code total} that gain most. Of equal ones, the earlier label's are kept. */
    static List<LabelWeights> spend(List<LabelWeights> shortlists, long total, ScaledColumns scaled, Job job) {
        List<Ranking> rankings = job.map(shortlists.size(), i -> shortlists.get(i).ranking(scaled));
        double[] gains = rankings.stream().flatMapToDouble(ranking -> Arrays.stream(ranking.scores())).toArray();
        if (gains.length <= total) {
            return shortlists;
        }
        Arrays.sort(gains);
        double cut = gains[(int) (gains.length - total - 1)];
        long ties = total - Arrays.stream(gains).filter(gain -> gain > cut).count();
        int[] counts = new int[rankings.size()];
        for (int i = 0; i < counts.length; i++) {
            for (double gain : rankings.get(i).scores()) {
                counts[i] += gain > cut || gain == cut && ties-- > 0 ? 1 : 0;
            }
        }
        return job.map(counts.length, i -> shortlists.get(i).keep(rankings.get(i).top(counts[i]).columns(), scaled));
    }
}
