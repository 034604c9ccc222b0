package mlfs.io.model;

import java.util.Arrays;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import mlfs.data.Schema;
import mlfs.learning.decision.Thresholds;
import mlfs.selection.Ranking;

/** What a file's numbers must satisfy before a model may index or compute with them. */
final class Checks {
    private Checks() {}

    static <T> T present(T value, String what) {
        if (value == null) {
            throw Refusal.damaged(what + " is missing");
        }
        return value;
    }

    static double[] finite(double[] numbers, int length, String what) {
        if (present(numbers, what).length != length) {
            throw Refusal.damaged(what + " has " + numbers.length + " numbers, not " + length);
        }
        for (double number : numbers) {
            if (!Double.isFinite(number)) {
                throw Refusal.damaged(what + " has a number that is not finite");
            }
        }
        return numbers;
    }

    static double[] knots(double[] knots, String node) {
        Refusal.unless(
                knots.length > 1 && IntStream.range(1, knots.length).allMatch(at -> knots[at] > knots[at - 1]),
                "the knots of " + node + " do not rise");
        return finite(knots, knots.length, "a knot list of " + node);
    }

    static double probability(Double number, String what) {
        Refusal.unless(present(number, what) >= 0 && number <= 1, what + " is " + number + ", not from 0 to 1");
        return number;
    }

    static double finite(Double number, String what) {
        Refusal.unless(Double.isFinite(present(number, what)), what + " is not finite");
        return number;
    }

    static double[] probabilities(double[] numbers, int length, String what) {
        DoubleStream.of(finite(numbers, length, what)).forEach(number -> probability(number, what));
        return numbers;
    }

    static double[] thresholds(double[] numbers, int length, String what) {
        DoubleStream.of(finite(numbers, length, what))
                .filter(number -> number != Thresholds.NEVER)
                .forEach(number -> probability(number, what));
        return numbers;
    }

    /** Null for null. */
    static Ranking global(Manifest.Part part, Schema schema) {
        return part.global() == null
                ? null
                : ranking(part.global(), schema.features().size(), "the global set");
    }

    /** Rising indexes below {@code bound}. */
    static int[] rising(int[] indexes, int bound, String what) {
        int last = -1;
        for (int index : present(indexes, what)) {
            if (index <= last || index >= bound) {
                throw Refusal.damaged(what + " has the index " + index + " after " + last + ", and there are " + bound);
            }
            last = index;
        }
        return indexes;
    }

    /** Distinct indexes below {@code bound}. */
    static int[] indexes(int[] indexes, int bound, String what) {
        for (int index : present(indexes, what)) {
            if (index < 0 || index >= bound) {
                throw Refusal.damaged(what + " has the index " + index + ", but there are " + bound);
            }
        }
        int[] sorted = indexes.clone();
        Arrays.sort(sorted);
        Refusal.unless(
                IntStream.range(1, sorted.length).allMatch(at -> sorted[at] > sorted[at - 1]),
                what + " repeats an index");
        return indexes;
    }

    static Ranking ranking(Manifest.Ranked ranked, int features, String what) {
        indexes(present(ranked, what).features(), features, what);
        return new Ranking(ranked.features(), finite(ranked.scores(), ranked.features().length, what));
    }
}
