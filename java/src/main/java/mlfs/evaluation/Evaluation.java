package mlfs.evaluation;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.ObjIntConsumer;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import mlfs.common.Job;
import mlfs.common.Options;
import mlfs.data.Dataset;
import mlfs.evaluation.measure.LabelCounts;
import mlfs.evaluation.measure.Measures;
import mlfs.learning.Model;
import mlfs.learning.Predictions;
import mlfs.options.Recipes;
import mlfs.options.SelectOptions;
import mlfs.selection.Count;
import mlfs.selection.Selection;

/**
 * One set of options measured on every fold of an experiment.
 *
 * @param predictions for {@link Experiment#predicted}, in its order, from the first repeat; null unless asked for
 */
public record Evaluation(Options options, List<FoldResult> folds, Predictions predictions) {

    /** Keeping the predictions takes rows times labels of memory. A listener can see them without that. */
    public static Evaluation run(Experiment experiment, Options options, boolean keepPredictions, Job job) {
        return sweep(experiment, List.of(options), keepPredictions, job).get(0);
    }

    /** The listener sees each prediction of the first repeat once. */
    public static Evaluation run(Experiment experiment, Options options, Consumer<TestedBatch> listener, Job job) {
        return new Evaluation(
                options,
                folds(experiment, List.of(options), List.of(listener), job).get(0),
                null);
    }

    /** A finished model, measured on rows that have its labels. */
    public static Evaluation of(Model model, Dataset rows, Options options, Consumer<TestedBatch> listener, Job job) {
        Experiment.checkMeasurable(rows);
        int[] places = IntStream.range(0, rows.rowCount()).toArray();
        FoldResult result = FittedModel.saved(model).measure(rows, null, options, true, tell(listener, 0, places), job);
        return new Evaluation(options, List.of(result), null);
    }

    /** An evaluation for each set of options. They share each fold's rankings. */
    public static List<Evaluation> sweep(
            Experiment experiment, List<Options> variants, boolean keepPredictions, Job job) {
        int rows = experiment.predicted().rowCount();
        int labels = experiment.data().labelCount();
        List<Evaluation> evaluations = new ArrayList<>();
        List<Consumer<TestedBatch>> listeners = new ArrayList<>();
        List<Predictions> kept = new ArrayList<>();
        for (int i = 0; i < variants.size(); i++) {
            double[][] scores = new double[keepPredictions ? rows : 0][labels];
            int[][] predicted = new int[scores.length][0];
            kept.add(keepPredictions ? new Predictions(scores, predicted, null, labels) : null);
            listeners.add(keepPredictions ? keepIn(scores, predicted) : batch -> {});
        }
        for (List<FoldResult> folds : folds(experiment, variants, listeners, job)) {
            evaluations.add(new Evaluation(variants.get(evaluations.size()), folds, kept.get(evaluations.size())));
        }
        return evaluations;
    }

    private static List<List<FoldResult>> folds(
            Experiment experiment, List<Options> variants, List<Consumer<TestedBatch>> listeners, Job job) {
        Dataset data = experiment.data();
        List<List<FoldResult>> results = new ArrayList<>();
        for (Options options : variants) {
            Recipes.trainer(options).check(data, job);
            results.add(new ArrayList<>());
        }
        List<Count> expected =
                variants.stream().map(options -> options.get(SelectOptions.K)).toList();
        boolean alone = experiment.size() * variants.size() == 1;
        job.begin(alone ? "Training" : "Evaluating", (long) experiment.size() * variants.size() * data.labelCount());
        Set<String> constant = new HashSet<>();
        for (int index = 0; index < experiment.size(); index++) {
            Fold fold = experiment.fold(index, expected);
            for (int i = 0; i < variants.size(); i++) {
                Consumer<TestedBatch> listener = index < experiment.foldsPerRepeat() ? listeners.get(i) : batch -> {};
                FoldResult result = fold.evaluate(variants.get(i), alone, tell(listener, index, fold.testRows()), job);
                results.get(i).add(result);
                constant.addAll(result.constantLabels());
            }
        }
        Selection.noticeConstant(
                data.hierarchy().names().stream().filter(constant::contains).toList(),
                experiment.size() == 1 ? "in the training rows" : "in the training rows of one fold or more",
                job);
        return results;
    }

    private static Function<Model, ObjIntConsumer<Predictions>> tell(
            Consumer<TestedBatch> listener, int fold, int[] places) {
        return model -> (batch, firstRow) -> listener.accept(
                new TestedBatch(fold, model, Arrays.copyOfRange(places, firstRow, firstRow + batch.rowCount()), batch));
    }

    private static Consumer<TestedBatch> keepIn(double[][] scores, int[][] predicted) {
        return batch -> {
            for (int i = 0; i < batch.rows().length; i++) {
                scores[batch.rows()[i]] = batch.predictions().scores(i);
                predicted[batch.rows()[i]] = batch.predictions().predicted(i);
            }
        };
    }

    /** Each measure over the folds. A pooled one has the spread of the folds' own values. */
    public Map<String, Summary> measures() {
        Map<String, Summary> summaries = summaries(FoldResult::measures);
        if (folds.size() == 1) {
            return summaries;
        }
        Measures.pooled(counts(), options.get(EvaluateOptions.EMPTY_LABELS))
                .forEach((name, value) -> summaries.put(
                        name, new Summary(value, summaries.get(name).std())));
        return summaries;
    }

    /** The same on the rows of {@code --validation}, or empty. */
    public Map<String, Summary> validation() {
        return summaries(FoldResult::validation);
    }

    private Map<String, Summary> summaries(Function<FoldResult, Map<String, Double>> values) {
        Map<String, Summary> summaries = new LinkedHashMap<>();
        for (String name : values.apply(folds.get(0)).keySet()) {
            summaries.put(name, Summary.of(folds.stream().map(values).mapToDouble(own -> own.get(name))));
        }
        return summaries;
    }

    /** The {@link Stability} of the labels' sets across the folds. NaN for one fold, or if all features are kept. */
    public double stability() {
        return Stability.of(folds.stream().map(FoldResult::selected).toList(), (int) mean(FoldResult::features));
    }

    /** Each label's counts, summed over the folds. */
    public LabelCounts counts() {
        return folds.stream().map(FoldResult::counts).reduce(LabelCounts::plus).orElseThrow();
    }

    /** A label's mean AUC over the folds that test both of its classes, or NaN if none does. */
    public double auc(int label) {
        return folds.stream()
                .mapToDouble(fold -> fold.aucByLabel()[label])
                .filter(area -> !Double.isNaN(area))
                .average()
                .orElse(Double.NaN);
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
