package mlfs.evaluation;

import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import mlfs.common.Job;
import mlfs.common.Options;
import mlfs.data.Dataset;
import mlfs.evaluation.measure.Measurement;
import mlfs.learning.Predictions;
import mlfs.learning.Trainer;
import mlfs.selection.Overlap;
import mlfs.selection.Ranking;
import mlfs.selection.Selection;
import mlfs.selection.Selector;

/** One fold's training and test rows. Every k, scope and learner that it evaluates shares its rankings. */
public final class Fold {
    private final Selector selector;
    private final Dataset test;
    private final int[] testRows;

    Fold(Selector selector, Dataset test, int[] testRows) {
        this.selector = selector;
        this.test = test;
        this.testRows = testRows;
    }

    /** Trains, predicts and measures, advancing the job by one step for each label. */
    public FoldResult evaluate(Options options, Job job) {
        return evaluate(options, job, predictions -> {});
    }

    FoldResult evaluate(Options options, Job job, Consumer<Predictions> keep) {
        Trainer.Fit fit = new Trainer(options).fit(selector, job);
        long start = System.nanoTime();
        Predictions predictions = fit.model().predict(test, job);
        double predictionSeconds = (System.nanoTime() - start) / 1e9;
        keep.accept(predictions);
        Measurement measures = new Measurement(test, each -> each.accept(predictions, 0));

        List<Ranking> kept = IntStream.range(0, test.labelCount())
                .mapToObj(fit.model()::features)
                .filter(ranking -> ranking.size() > 0)
                .toList();
        Selection selection = fit.selection();
        return new FoldResult(
                selection.k(),
                selection.available(),
                selector.data().rowCount(),
                test.rowCount(),
                measures.values(options.get(EvaluateOptions.EMPTY_LABELS)),
                measures.counts(),
                new FoldResult.Seconds(selection.seconds(), fit.trainingSeconds(), predictionSeconds),
                fit.model().usedFeatures().cardinality(),
                kept.stream().mapToInt(Ranking::size).average().orElse(0),
                selection.constantLabels());
    }

    /** D1 and D2 of the training rows, for the options' k, scorer and aggregation. */
    public Overlap overlap(Options options, Job job) {
        return selector.overlap(Trainer.selecting(options, selector.data()), job);
    }

    /** Where each test row stands in {@link Experiment#predicted}. */
    int[] testRows() {
        return testRows;
    }
}
