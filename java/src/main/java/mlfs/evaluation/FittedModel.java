package mlfs.evaluation;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import mlfs.common.Job;
import mlfs.common.Options;
import mlfs.data.Dataset;
import mlfs.data.Feature;
import mlfs.data.UnknownTags;
import mlfs.evaluation.measure.EmptyLabels;
import mlfs.evaluation.measure.Measurement;
import mlfs.evaluation.measure.PredictionBatches;
import mlfs.learning.Model;
import mlfs.learning.Predictions;
import mlfs.options.PanelOptions;

/**
 * A model that is ready to be measured, with what is known of how it was made. An unknown time is NaN.
 *
 * @param columns the features of the data, by which {@link FoldResult#selected} numbers the model's
 */
record FittedModel(
        Model model,
        List<Feature> columns,
        int k,
        int available,
        int trainRows,
        double selectionSeconds,
        double trainingSeconds,
        List<String> constantLabels) {

    static FittedModel saved(Model model) {
        List<Feature> columns = model.schema().features();
        int k = IntStream.range(0, model.schema().labels().size())
                .map(label -> model.features(label).size())
                .max()
                .orElse(0);
        List<String> constant = IntStream.range(0, model.schema().labels().size())
                .filter(label -> SelectionReport.isConstant(model, label))
                .mapToObj(model.schema().labels()::name)
                .toList();
        return new FittedModel(
                model, columns, k, columns.size(), model.provenance().rows(), Double.NaN, Double.NaN, constant);
    }

    /**
     * @param validation further rows to measure, or null
     * @param showsProgress whether measuring is a stage of the job, which suits the only fold of a run
     */
    FoldResult measure(
            Dataset test,
            Dataset validation,
            Options options,
            boolean showsProgress,
            Function<Model, ObjIntConsumer<Predictions>> listener,
            Job job) {
        EmptyLabels rule = options.get(EvaluateOptions.EMPTY_LABELS);
        ModelBatches batches =
                new ModelBatches(model, test, job, listener.apply(model), options.get(EvaluateOptions.CONFIDENCES));
        Measurement tested = new Measurement(test, showsProgress ? withProgress(batches, test, job) : batches);
        Map<String, Double> validated = validation == null
                ? Map.of()
                : new Measurement(validation, new ModelBatches(model, validation, job, (batch, firstRow) -> {}, false))
                        .values(rule);
        int[][] selected = selected();
        long size = Stream.of(selected).mapToLong(set -> set.length).sum();
        return new FoldResult(
                k,
                available,
                trainRows,
                test.rowCount(),
                tested.values(rule),
                validated,
                tested.counts(),
                tested.aucByLabel(),
                UnknownTags.counts(test),
                new FoldResult.Seconds(selectionSeconds, trainingSeconds, batches.seconds()),
                model.usedFeatures().cardinality(),
                options.has(PanelOptions.COSTS)
                        ? PanelReport.of(model, options).cost().doubleValue()
                        : Double.NaN,
                (double) size / Math.max(1, selected.length - constantLabels.size()),
                size,
                selected,
                constantLabels);
    }

    private static PredictionBatches withProgress(PredictionBatches batches, Dataset test, Job job) {
        job.begin("Measuring", 2L * test.rowCount());
        return each -> batches.forEach((batch, firstRow) -> {
            each.accept(batch, firstRow);
            job.advance(batch.rowCount());
        });
    }

    private int[][] selected() {
        int labels = model.schema().labels().size();
        Stream<int[]> sets = IntStream.range(0, labels)
                .mapToObj(label -> model.features(label).features());
        if (model.schema().features().equals(columns)) {
            return sets.toArray(int[][]::new);
        }
        Map<String, Integer> indexes = new HashMap<>();
        IntStream.range(0, columns.size())
                .forEach(index -> indexes.put(columns.get(index).name(), index));
        // Training can make features of its own, such as pieces of words. Those go by a negative hash of their name.
        int[] numbers = IntStream.range(0, model.schema().features().size() + labels)
                .mapToObj(model::featureName)
                .mapToInt(name -> indexes.getOrDefault(name, name.hashCode() | Integer.MIN_VALUE))
                .toArray();
        return sets.map(set -> IntStream.of(set).map(index -> numbers[index]).toArray())
                .toArray(int[][]::new);
    }
}
