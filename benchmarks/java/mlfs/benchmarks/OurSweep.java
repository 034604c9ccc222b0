package mlfs.benchmarks;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import mlfs.common.Job;
import mlfs.common.Options;
import mlfs.data.Dataset;
import mlfs.data.Split;
import mlfs.evaluation.Evaluation;
import mlfs.evaluation.Experiment;
import mlfs.io.DataFiles;
import mlfs.learning.Predictions;
import mlfs.options.LearnOptions;
import mlfs.options.SelectOptions;
import mlfs.selection.Scope;

/** Prints the checksums of {@link PlainSweep} for our predictions. */
public final class OurSweep {
    private OurSweep() {}

    public static void main(String[] args) {
        Dataset data = DataFiles.read(List.of(Path.of(args[0])), Options.DEFAULTS, Job.silent());
        List<Options> variants = new ArrayList<>();
        for (Scope scope : Scope.values()) {
            for (int share = 5; share <= 40; share += 5) {
                variants.add(Options.DEFAULTS
                        .withText(LearnOptions.LEARNER, args[1])
                        .with(SelectOptions.SCOPE, scope)
                        .withText(SelectOptions.K, share + "%"));
            }
        }
        Experiment experiment = Experiment.crossValidation(data, Options.DEFAULTS, null);
        System.out.println(Evaluation.sweep(experiment, variants, true, Job.silent()).stream()
                .map(evaluation -> checksum(evaluation.predictions()))
                .toList());
    }

    private static long checksum(Predictions predictions) {
        long checksum = 0;
        for (Split split : Split.shuffled(predictions.rowCount(), 5, 1)) {
            for (int label = 0; label < predictions.labelCount(); label++) {
                for (int row : split.test()) {
                    checksum = PlainSweep.fold(checksum, predictions.isPredicted(row, label));
                }
            }
        }
        return checksum;
    }
}
