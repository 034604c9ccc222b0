package mlfs.benchmarks;

import de.bwaldvogel.liblinear.FeatureNode;
import de.bwaldvogel.liblinear.Linear;
import de.bwaldvogel.liblinear.Parameter;
import de.bwaldvogel.liblinear.SolverType;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import mlfs.common.Job;
import mlfs.common.Options;
import mlfs.data.Dataset;
import mlfs.data.SparseRows;
import mlfs.io.DataFiles;
import mlfs.learning.Trainer;
import mlfs.options.Recipes;
import mlfs.selection.Selector;

/** Prints the seconds that our solver and liblinear-java take, on one thread, for the same 0/1 problems. */
public final class Solvers {
    private static final double OUR_TOLERANCE = 1e-3;

    private Solvers() {}

    public static void main(String[] args) {
        Options options = Recipes.plainUnlessAsked(Options.DEFAULTS).with(Job.THREADS, 1);
        Job job = new Job(options, new Job.Listener() {});
        Selector selector = new Selector(DataFiles.read(List.of(Path.of(args[0])), options, job));
        Linear.disableDebugOutput();
        double ours = 0;
        double theirs = 0;
        // The first round warms Java's compiler.
        for (int round = 0; round < 2; round++) {
            Trainer.Fit fit = Recipes.trainer(options).fit(selector, job);
            ours = fit.trainingSeconds();
            long start = System.nanoTime();
            for (int label = 0; label < selector.data().labelCount(); label++) {
                Linear.train(
                        problem(fit.selection().reduce(label)), new Parameter(SolverType.L2R_LR, 1, OUR_TOLERANCE));
            }
            theirs = (System.nanoTime() - start) / 1e9;
        }
        System.out.println(ours + " " + theirs);
    }

    private static de.bwaldvogel.liblinear.Problem problem(Dataset reduced) {
        de.bwaldvogel.liblinear.Problem problem = new de.bwaldvogel.liblinear.Problem();
        problem.l = reduced.rowCount();
        problem.n = reduced.featureCount() + 1;
        problem.bias = 1;
        problem.y = IntStream.range(0, problem.l)
                .mapToDouble(row -> 2 * reduced.labels().get(0).at(row) - 1)
                .toArray();
        problem.x = new FeatureNode[problem.l][];
        FeatureNode[] shared = IntStream.rangeClosed(1, problem.n)
                .mapToObj(index -> new FeatureNode(index, 1))
                .toArray(FeatureNode[]::new);
        SparseRows rows = SparseRows.of(reduced.features(), problem.l);
        for (int row = 0; row < problem.l; row++) {
            int from = rows.starts()[row];
            int count = rows.starts()[row + 1] - from;
            problem.x[row] = new FeatureNode[count + 1];
            Arrays.setAll(problem.x[row], i -> shared[i < count ? rows.columns()[from + i] : shared.length - 1]);
        }
        return problem;
    }
}
