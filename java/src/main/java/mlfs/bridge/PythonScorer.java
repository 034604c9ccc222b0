package mlfs.bridge;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import mlfs.data.Column;
import mlfs.data.Dataset;
import mlfs.options.SelectOptions;
import mlfs.selection.JointRanker;
import mlfs.selection.LocalRanker;
import mlfs.selection.Preference;
import mlfs.selection.Problem;
import mlfs.selection.RankingTask;
import mlfs.selection.Scorer;
import mlfs.selection.Scores;

/** A user's Python function as a scorer. The rankers are records, so that one text is one ranking in every call. */
final class PythonScorer {
    private record Local(String text) implements LocalRanker {
        @Override
        public Preference rank(RankingTask task, Problem problem) {
            Dataset data = task.data();
            String label = data.hierarchy().name(problem.label());
            int[] barred = barred(data, task.candidates(problem));
            if (IntStream.of(barred).anyMatch(task.candidates())) {
                // A link of a chain must not see its own label or a later one among the features.
                Dataset own = task.dataOf(problem);
                return Scores.of(Callback.score(text, label, own, own.labels(), null, barred));
            }
            List<Column> truth = List.of(Column.ones(problem.positives()));
            return Scores.of(Callback.score(text, label, data, truth, problem.rows(), barred));
        }
    }

    private record Global(String text) implements JointRanker {
        @Override
        public double[][] score(RankingTask task) {
            Dataset data = task.data();
            double[] all = Callback.score(text, null, data, data.labels(), null, barred(data, task.candidates()));
            int width = data.featureCount();
            return IntStream.range(0, all.length / width)
                    .mapToObj(row -> Arrays.copyOfRange(all, row * width, (row + 1) * width))
                    .toArray(double[][]::new);
        }
    }

    private PythonScorer() {}

    /** The scorer for a text from Python, which may name one of the core's too. */
    static Scorer parse(String text) {
        PythonPart kind = PythonPart.kindOf(text);
        if (kind == null) {
            return SelectOptions.SCORER.parse(text);
        }
        return new Scorer(
                text, PythonPart.nameOf(text), kind == PythonPart.GLOBAL ? new Global(text) : new Local(text));
    }

    private static int[] barred(Dataset data, IntPredicate candidates) {
        return IntStream.range(0, data.featureCount())
                .filter(candidates.negate())
                .toArray();
    }
}
