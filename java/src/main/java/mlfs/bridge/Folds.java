package mlfs.bridge;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import mlfs.common.Json;
import mlfs.common.Options;
import mlfs.data.Dataset;
import mlfs.data.Split;
import mlfs.evaluation.EvaluateOptions;
import mlfs.evaluation.Experiment;
import mlfs.evaluation.Experiments;
import mlfs.evaluation.Fold;
import mlfs.evaluation.FoldResult;
import mlfs.evaluation.Stability;
import mlfs.evaluation.measure.LabelCounts;
import mlfs.evaluation.measure.Measures;
import mlfs.io.ReadOptions;
import mlfs.options.Recipes;
import mlfs.options.SelectOptions;
import mlfs.selection.Scorer;

/** Experiments and their folds. */
public final class Folds {
    private static final String OWN_GROUPS = "groups=";

    /** @param selected the fold's sets, packed to be stored and sent between processes */
    record Measured(FoldResult result, byte[] selected) {}

    private Folds() {}

    /** Gives the {@link Experiment} that the options describe. */
    public static Call experiment(Dataset data, String options) {
        return Call.start(options, (given, job) -> Experiments.of(data, grouping(data, given), job));
    }

    /** The data with the user's own group of each row, which the other calls then keep together. */
    public static Dataset withGroups(Dataset data, String[] groups) {
        Map<String, List<String>> asides = new HashMap<>(data.asides());
        asides.put(OWN_GROUPS, List.of(groups));
        return data.withAsides(asides);
    }

    /** Gives an {@link Experiment} on each fold's training and test rows. */
    public static Call split(Dataset data, int[][] train, int[][] test, String options) {
        List<Split> splits = IntStream.range(0, train.length)
                .mapToObj(fold -> new Split(train[fold], test[fold]))
                .toList();
        return Call.start(options, (given, job) -> Experiments.of(data, splits, grouping(data, given), job));
    }

    private static Options grouping(Dataset data, Options options) {
        return data.asides().containsKey(OWN_GROUPS) ? options.with(ReadOptions.GROUPS, OWN_GROUPS) : options;
    }

    /** Refuses data that the options cannot train on, and warns of a learner that will not scale. */
    public static Call check(Experiment experiment, String options) {
        return Call.start(options, (given, job) -> {
            Recipes.trainer(Recipes.plainUnlessAsked(given)).check(experiment.data(), job);
            return null;
        });
    }

    /** Gives the {@link Fold}. */
    public static Call fold(Experiment experiment, int index, String[] ks) {
        return Call.start(
                "{}",
                (none, job) -> experiment.fold(
                        index, Stream.of(ks).map(SelectOptions.K::parse).toList()));
    }

    /** Gives the JSON of a {@link Measured}. */
    public static Call evaluate(Fold fold, String options) {
        return Call.start(options, (given, job) -> {
            FoldResult result = fold.evaluate(Recipes.plainUnlessAsked(given), job);
            return Json.of(new Measured(result, PackedSets.pack(result.selected())));
        });
    }

    /** Gives the JSON of D1 and D2. */
    public static Call overlap(Fold fold, String options) {
        return Call.start(options, (given, job) -> Json.of(fold.overlap(Recipes.plainUnlessAsked(given), job)));
    }

    /** The stability of the sets that {@link #evaluate} packed, one for each fold. */
    public static double stability(byte[][] folds, int features) {
        return Stability.of(Stream.of(folds).map(PackedSets::unpack).toList(), features);
    }

    /** The JSON of the first features of each label's set, by their numbers in the data. */
    public static String unpack(byte[] sets, int most) {
        return Json.of(Stream.of(PackedSets.unpack(sets))
                .map(set -> IntStream.of(set).limit(most).toArray())
                .toList());
    }

    /** The JSON of {@link Measures#pooled}, from each label's tp, fp, fn and tn in that order. */
    public static String pooled(long[][] counts, String rule) {
        return Json.of(Measures.pooled(
                new LabelCounts(counts[0], counts[1], counts[2], counts[3]), EvaluateOptions.EMPTY_LABELS.parse(rule)));
    }

    /** The JSON of each measure's name, title and whether higher is better. */
    public static String measures() {
        return Json.of(Measures.ALL.stream()
                .map(measure -> List.of(measure.name(), measure.title(), measure.higherIsBetter()))
                .toList());
    }

    /** The JSON of a scorer's title, and whether it ranks for all labels together. */
    public static String scorer(String text) {
        Scorer scorer = Scorer.parse(text);
        return Json.of(Map.of("title", scorer.title(), "global", scorer.isGlobal()));
    }
}
