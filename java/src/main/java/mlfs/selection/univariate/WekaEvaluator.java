package mlfs.selection.univariate;

import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import mlfs.common.InputException;
import mlfs.common.WekaObjects;
import mlfs.data.Dataset;
import mlfs.selection.BinaryInstances;
import mlfs.selection.LocalRanker;
import mlfs.selection.Problem;
import mlfs.selection.RankingTask;
import mlfs.selection.Scores;
import weka.attributeSelection.ASEvaluation;
import weka.attributeSelection.AttributeEvaluator;
import weka.attributeSelection.AttributeTransformer;
import weka.core.Instances;

/** Any Weka attribute evaluator, run on each binary problem. Two are equal when their command lines are. */
public final class WekaEvaluator implements LocalRanker {
    /** These count with the rows' weights but do not declare it, so Weka's own check would refuse weighted rows. */
    private static final Set<String> COUNT_WITH_WEIGHTS =
            Set.of("InfoGainAttributeEval", "ChiSquaredAttributeEval", "GainRatioAttributeEval");

    private final String commandLine;
    private final ASEvaluation template;

    private WekaEvaluator(String commandLine, ASEvaluation template) {
        this.commandLine = commandLine;
        this.template = template;
        if (COUNT_WITH_WEIGHTS.contains(template.getClass().getSimpleName())) {
            template.setDoNotCheckCapabilities(true);
        }
    }

    /** Information gain and chi-squared are counted by us, with equal results. */
    public static LocalRanker ranker(ASEvaluation evaluator) {
        if (!(evaluator instanceof AttributeEvaluator) || evaluator instanceof AttributeTransformer) {
            throw new InputException(evaluator.getClass().getName() + " does not score the features one by one."
                    + " Choose an attribute evaluator, such as weka.attributeSelection.GainRatioAttributeEval.");
        }
        // By name, because Weka's own chi-squared package may have loaded the class a second time.
        Statistic counted =
                switch (evaluator.getClass().getName()) {
                    case "weka.attributeSelection.InfoGainAttributeEval" -> Statistic.INFOGAIN;
                    case "weka.attributeSelection.ChiSquaredAttributeEval" -> Statistic.CHI2;
                    default -> null;
                };
        String commandLine = WekaObjects.commandLine(evaluator);
        List<String> flags = List.of(commandLine.split(" "));
        return counted == null || flags.contains("-M")
                ? new WekaEvaluator(commandLine, WekaObjects.copy(evaluator))
                : new CountedStatistic(counted, flags.contains("-B"));
    }

    @Override
    public Scores rank(RankingTask task, Problem problem) {
        Dataset data = task.data();
        int[] shown = IntStream.range(0, data.featureCount())
                .filter(task.candidates(problem))
                .filter(feature -> data.features().get(feature).size() > 0
                        || !data.feature(feature).isWord())
                .toArray();
        Instances instances = BinaryInstances.of(problem.reduce(data, shown), true);
        ASEvaluation evaluator = WekaObjects.copy(template);
        return WekaObjects.call(
                () -> "The scorer " + commandLine + " cannot score the features for '"
                        + data.hierarchy().name(problem.label()) + "'; choose another --scorer",
                () -> {
                    evaluator.buildEvaluator(instances);
                    double[] scores = new double[data.featureCount()];
                    for (int place = 0; place < shown.length; place++) {
                        double score = ((AttributeEvaluator) evaluator).evaluateAttribute(place);
                        scores[shown[place]] = Double.isFinite(score) ? score : 0;
                    }
                    return Scores.of(scores);
                });
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof WekaEvaluator that && commandLine.equals(that.commandLine);
    }

    @Override
    public int hashCode() {
        return commandLine.hashCode();
    }
}
