package mlfs.selection;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import mlfs.common.InputException;
import mlfs.common.Job;
import mlfs.common.WekaObjects;
import mlfs.data.Dataset;
import mlfs.selection.labelset.L21Regression;
import mlfs.selection.univariate.WekaEvaluator;
import weka.attributeSelection.ASEvaluation;

/**
 * The value of {@code --scorer}: a ranker, and the name or command line by which results and model files know it.
 * Equal scorers share their rankings.
 *
 * @param title what prose calls it
 */
public record Scorer(String name, String title, Ranker ranker) {
    /** How many picks of a greedy method {@link #scoreAll} reports at least, unless k is given. */
    private static final int LEAST_REPORTED_PICKS = 100;

    private static final Pattern L21 = Pattern.compile("(?i)l21\\s+alpha=(-?\\d*\\.?\\d+(e[-+]?\\d+)?)");

    public Scorer {
        Objects.requireNonNull(name, "The ranker's name is null.");
        Objects.requireNonNull(ranker, "The ranker is null.");
    }

    public static Scorer named(String name, Ranker ranker) {
        return new Scorer(name, name, ranker);
    }

    public static Scorer parse(String text) {
        Matcher l21 = L21.matcher(text.strip());
        if (l21.matches()) {
            double alpha = Double.parseDouble(l21.group(1));
            return new Scorer(
                    "l21 alpha=" + alpha, parse("l21").title() + " with alpha " + alpha, new L21Regression(alpha));
        }
        int known = Rankers.names().indexOf(text.strip().toLowerCase(Locale.ROOT));
        return known >= 0
                ? Rankers.ALL.get(known)
                : of(WekaObjects.fromCommandLine(ASEvaluation.class, text, Rankers.names()));
    }

    /** A scorer for a configured Weka evaluator. */
    public static Scorer of(ASEvaluation evaluator) {
        return named(WekaObjects.commandLine(evaluator), WekaEvaluator.ranker(evaluator));
    }

    /** A stored model's scorer, as text only: parsing it would run a class that the file names. */
    public static Scorer stored(String text) {
        return named(text, (LocalRanker) (task, problem) -> {
            throw new InputException("A model file holds only the name of its scorer, " + text + ". Give it again.");
        });
    }

    /** The scale of our own methods and of Weka's evaluators is known. */
    Ties ties() {
        boolean known = ranker instanceof WekaEvaluator
                || Rankers.ALL.stream().anyMatch(own -> own.ranker().getClass() == ranker.getClass());
        return known ? Ties.ABSOLUTE : Ties.RELATIVE;
    }

    /** Whether it ranks for all labels together, and so has no local scope. */
    public boolean isGlobal() {
        return ranker instanceof GlobalRanker;
    }

    /** Whether it sees all labels, and only its answer tells whether it has a local scope. */
    public boolean isJoint() {
        return ranker instanceof JointRanker;
    }

    /**
     * Every feature's score for every label, by label. A label with nothing to learn scores 0 throughout. A global
     * ranker gives all other labels the same scores. A method that gives an order scores its first k picks by their
     * place, from 1 down to {@code 1 / k}, and the other features 0. {@code k} may be null.
     */
    public static double[][] scoreAll(Dataset data, SelectionPlan plan, Count k, Job job) {
        int width = data.featureCount();
        int depth = Math.min(width, k != null ? k.of(width) : Math.max(Count.TENTH.of(width), LEAST_REPORTED_PICKS));
        RankerRun run = new RankerRun(data, Candidates.all(data), depth, plan, job);
        if (plan.scorer().isJoint()) {
            return scoreAll(data, plan.withScorer(run.answered()), k, job);
        }
        List<Problem> problems = Problem.allOf(data, plan.trainsUnderParents(data.hierarchy()));
        List<Problem> varied = RankerRun.inWorkingOrder(problems);
        double[][] scores = new double[data.labelCount()][];
        if (!plan.scorer().isGlobal()) {
            job.forEach(varied.size(), i -> scores[varied.get(i).label()] = run.toArray(run.ask(varied.get(i))));
        } else if (!varied.isEmpty()) {
            double[] shared = run.toArray(run.ask());
            varied.forEach(problem -> scores[problem.label()] = shared);
        }
        Arrays.setAll(scores, label -> scores[label] == null ? new double[data.featureCount()] : scores[label]);
        return scores;
    }

    @Override
    public String toString() {
        return name;
    }
}
