package mlfs.evaluation.decision;

import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import mlfs.common.Job;
import mlfs.common.Options;
import mlfs.common.Spelling;
import mlfs.data.Alignment;
import mlfs.data.Dataset;
import mlfs.data.Hierarchy;
import mlfs.evaluation.Evaluation;
import mlfs.evaluation.Experiment;
import mlfs.evaluation.measure.EmptyLabels;
import mlfs.evaluation.measure.LabelCounts;
import mlfs.learning.Model;
import mlfs.learning.decision.Thresholds;
import mlfs.learning.decision.TopN;

/** A model that decides as the {@link DecideOptions} ask, and what that does to each label. */
public record DecidedModel(Model model, List<LabelEffect> labels) {
    /**
     * @param threshold as a calibrated probability; NaN under {@code --top}, and for a label that is never predicted
     * @param precision on the validation rows, as are {@code recall} and {@code predicted}; NaN or null without any
     * @param held whether the precision that was asked for is reached; null if none was
     */
    public record LabelEffect(
            String label, double threshold, double precision, double recall, Long predicted, Boolean held) {}

    /** {@code validation} is labelled rows that the model was not trained on, or null. */
    public static DecidedModel apply(Model model, Options options, Dataset validation, Job job) {
        DecideOptions.check(options, validation != null);
        Hierarchy labels = model.schema().labels();
        Dataset rows = validation == null ? null : Alignment.to(model.schema(), model.usedFeatures(), validation, job);
        if (rows != null) {
            Experiment.checkMeasurable(rows);
        }
        double[] precisions = DecideOptions.byLabel(DecideOptions.PRECISION, options, labels);
        Model changed = options.has(DecideOptions.TOP)
                ? model.withRule(
                        new TopN(options.get(DecideOptions.TOP), model.rule().thresholds(), false))
                : KeptDecisions.remembering(withThresholds(model, options, precisions, rows, job), options);
        LabelCounts counts = rows == null
                ? null
                : Evaluation.of(changed, rows, Options.DEFAULTS, batch -> {}, job)
                        .counts();
        List<LabelEffect> effects = IntStream.range(0, labels.size())
                .mapToObj(label -> effect(changed, label, counts, precisions[label]))
                .toList();
        noticeUnheld(effects, job);
        return new DecidedModel(changed, effects);
    }

    private static Model withThresholds(Model model, Options options, double[] precisions, Dataset rows, Job job) {
        double[] thresholds = DecideOptions.byLabel(
                DecideOptions.THRESHOLD, options, model.schema().labels());
        double[] before = model.rule().thresholds().byLabel();
        Arrays.setAll(thresholds, label -> Double.isNaN(thresholds[label]) ? before[label] : thresholds[label]);
        if (options.has(DecideOptions.PRECISION)) {
            new PrecisionSearch(model, thresholds, rows, job).hold(precisions);
        }
        return model.withRule(new Thresholds(thresholds));
    }

    private static LabelEffect effect(Model model, int label, LabelCounts counts, double asked) {
        String name = model.schema().labels().name(label);
        double threshold = model.threshold(label);
        if (counts == null) {
            return new LabelEffect(name, threshold, Double.NaN, Double.NaN, null, null);
        }
        long predicted = counts.tp()[label] + counts.fp()[label];
        double precision = (double) counts.tp()[label] / predicted;
        Boolean held = Double.isNaN(asked) ? null : precision >= asked;
        return new LabelEffect(name, threshold, precision, counts.recall(label, EmptyLabels.SKIP), predicted, held);
    }

    private static void noticeUnheld(List<LabelEffect> effects, Job job) {
        List<String> unheld = names(effects, one -> Boolean.FALSE.equals(one.held()));
        if (!unheld.isEmpty()) {
            job.notice("The precision cannot be held for " + unheld.size() + " of " + effects.size() + " labels, as far"
                    + " as these rows can show, so those are never predicted: " + Spelling.some(unheld)
                    + ". Ask less of such a label, give it a threshold, or give more validation rows:"
                    + " 0.9 takes 29 right answers at least.");
        }
    }

    private static List<String> names(List<LabelEffect> effects, Predicate<LabelEffect> wanted) {
        return effects.stream().filter(wanted).map(LabelEffect::label).toList();
    }
}
