package mlfs.evaluation;

import java.util.function.Function;
import java.util.function.ObjIntConsumer;
import mlfs.common.Job;
import mlfs.common.Options;
import mlfs.data.Dataset;
import mlfs.learning.Model;
import mlfs.learning.Predictions;
import mlfs.learning.Trainer;
import mlfs.options.Recipes;
import mlfs.options.SelectOptions;
import mlfs.selection.Overlap;
import mlfs.selection.Selection;
import mlfs.selection.Selector;

/** One fold's training and test rows. Every k, scope and learner that it evaluates shares its rankings. */
public final class Fold {
    private final Selector selector;
    private final Dataset test;
    private final Dataset validation;
    private final int[] testRows;

    Fold(Selector selector, Dataset test, Dataset validation, int[] testRows) {
        this.selector = selector;
        this.test = test;
        this.validation = validation;
        this.testRows = testRows;
    }

    /** The rows that it selects and fits on. */
    public Dataset train() {
        return selector.data();
    }

    /** Selects, fits and measures, advancing the job by one step for each label. */
    public FoldResult evaluate(Options options, Job job) {
        return evaluate(options, false, model -> (batch, firstRow) -> {}, job);
    }

    FoldResult evaluate(
            Options options, boolean alone, Function<Model, ObjIntConsumer<Predictions>> listener, Job job) {
        return fit(options, job).measure(test, validation, options, alone, listener, job);
    }

    /** The selection's own tables are let go here, before the measuring starts. */
    private FittedModel fit(Options options, Job job) {
        Trainer.Fit fit = Recipes.trainer(options).fit(selector, job);
        Selection selection = fit.selection();
        return new FittedModel(
                fit.model(),
                train().schema().features(),
                selection.k(),
                selection.available(),
                train().rowCount(),
                selection.seconds(),
                fit.trainingSeconds(),
                selection.constantLabels());
    }

    /** D1 and D2 of the training rows, for the options' k, scorer and aggregation. */
    public Overlap overlap(Options options, Job job) {
        return Recipes.trainer(options)
                .usable(selector)
                .overlap(SelectOptions.plan(options), options.get(SelectOptions.K), job);
    }

    /** Where each test row stands in {@link Experiment#predicted}. */
    int[] testRows() {
        return testRows;
    }
}
