package mlfs.benchmarks;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import mlfs.common.Job;
import mlfs.common.Options;
import mlfs.data.Dataset;
import mlfs.io.DataFiles;
import mlfs.options.SelectOptions;
import mulan.data.MultiLabelInstances;
import mulan.dimensionalityReduction.BinaryRelevanceAttributeEvaluator;
import weka.attributeSelection.InfoGainAttributeEval;

/** Prints the seconds that we, cold, and stock MULAN take to score all labels, and the largest gap in their means. */
public final class Scoring {
    private Scoring() {}

    public static void main(String[] args) throws Exception {
        Dataset data = DataFiles.read(List.of(Path.of(args[0])), Options.DEFAULTS, Job.silent());
        long start = System.nanoTime();
        double[][] scores = SelectOptions.scoreAll(data, Options.DEFAULTS, Job.silent());
        double ours = (System.nanoTime() - start) / 1e9;

        MultiLabelInstances instances = new MultiLabelInstances(args[0], args[1]);
        start = System.nanoTime();
        BinaryRelevanceAttributeEvaluator mulan =
                new BinaryRelevanceAttributeEvaluator(new InfoGainAttributeEval(), instances, "avg", "none", "eval");
        double theirs = (System.nanoTime() - start) / 1e9;

        double gap = 0;
        for (int feature = 0; feature < data.featureCount(); feature++) {
            int column = feature;
            double mean =
                    Stream.of(scores).mapToDouble(own -> own[column]).average().orElseThrow();
            gap = Math.max(gap, Math.abs(mean - mulan.evaluateAttribute(feature)));
        }
        System.out.println(ours + " " + theirs + " " + gap);
    }
}
