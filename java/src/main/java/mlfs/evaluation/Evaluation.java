package mlfs.evaluation;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import mlfs.common.Job;
import mlfs.common.Options;
import mlfs.data.Dataset;
import mlfs.evaluation.measure.LabelCounts;
import mlfs.learning.Predictions;
import mlfs.learning.Trainer;
import mlfs.selection.Count;
import mlfs.selection.SelectOptions;
import mlfs.selection.Selection;

/**
 * One set of options measured on every fold of an experiment.
 *
 * @param predictions for {@link Experiment#predicted}, in its order, from the first repeat; null unless asked for
 */
public record Evaluation(Options options, List<FoldResult> folds, Predictions predictions) {

    public static Evaluation run(Experiment experiment, Options options, boolean keepPredictions, Job job) {
        return sweep(experiment, List.of(options), keepPredictions, job).get(0);
    }

    /** An evaluation for each set of options. They share each fold's rankings. */
    public static List<Evaluation> sweep(
            Experiment experiment, List<Options> variants, boolean keepPredictions, Job job) {
        Dataset data = experiment.data();
        int rows = experiment.predicted().rowCount();
        List<Evaluation> evaluations = new ArrayList<>();
        for (Options options : variants) {
            new Trainer(options).check(data, job);
            evaluations.add(new Evaluation(
                    options,
                    new ArrayList<>(),
                    keepPredictions ? new Predictions(new double[data.labelCount()][rows], rows) : null));
        }
        List<Count> expected =
                variants.stream().map(options -> options.get(SelectOptions.K)).toList();
        job.begin("Evaluating", (long) experiment.size() * variants.size() * data.labelCount());
        Set<String> constant = new HashSet<>();
        for (int index = 0; index < experiment.size(); index++) {
            Fold fold = experiment.fold(index, expected);
            boolean keep = keepPredictions && index < experiment.foldsPerRepeat();
            for (Evaluation evaluation : evaluations) {
                FoldResult result = fold.evaluate(
                        evaluation.options, job, keep ? part -> evaluation.place(part, fold.testRows()) : part -> {});
                evaluation.folds.add(result);
                constant.addAll(result.constantLabels());
            }
        }
        Selection.noticeConstant(
                data.hierarchy().names().stream().filter(constant::contains).toList(),
                experiment.size() == 1 ? "in the training rows" : "in the training rows of one fold or more",
                job);
        return evaluations;
    }

    private void place(Predictions part, int[] rows) {
        for (int label = 0; label < part.labelCount(); label++) {
            for (int i = 0; i < rows.length; i++) {
                predictions.confidences()[label][rows[i]] = part.confidence(i, label);
            }
        }
    }

    /** Each measure over the folds. */
    public Map<String, Summary> measures() {
        Map<String, Summary> summaries = new LinkedHashMap<>();
        for (String name : folds.get(0).measures().keySet()) {
            summaries.put(name, Summary.of(folds.stream().mapToDouble(fold -> fold.measures()
                    .get(name))));
        }
        return summaries;
    }

    /** Each label's counts, summed over the folds. */
    public LabelCounts counts() {
        return folds.stream().map(FoldResult::counts).reduce(LabelCounts::plus).orElseThrow();
    }

    /** The mean of a figure over the folds. */
    public double mean(ToDoubleFunction<FoldResult> figure) {
        return folds.stream().mapToDouble(figure).average().orElseThrow();
    }

    /** The mean time of a fold. */
    public FoldResult.Seconds seconds() {
        return new FoldResult.Seconds(
                mean(fold -> fold.seconds().selection()),
                mean(fold -> fold.seconds().training()),
                mean(fold -> fold.seconds().prediction()));
    }
}
