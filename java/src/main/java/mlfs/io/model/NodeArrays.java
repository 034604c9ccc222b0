package mlfs.io.model;

import java.io.IOException;
import java.nio.Buffer;
import java.nio.DoubleBuffer;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.IntPredicate;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** All nodes' numbers, end to end in a few arrays, so that tens of thousands of labels open at once. */
final class NodeArrays {
    private NodeArrays() {}

    /** Every node must have its ranking. Whatever is stored for a feature is in the order of that ranking. */
    static void write(List<NodeNumbers> nodes, String folder, ArchiveWriter archive) throws IOException {
        IntStream.Builder widths = IntStream.builder();
        DoubleStream.Builder weights = DoubleStream.builder();
        DoubleStream.Builder missing = DoubleStream.builder();
        DoubleStream.Builder knots = DoubleStream.builder();
        for (NodeNumbers node : nodes) {
            for (int place :
                    node.weights() == null ? new int[0] : places(node.ranking().features())) {
                widths.add(node.weights()[place].length);
                for (double weight : node.weights()[place]) {
                    weights.add(weight);
                }
                missing.add(node.missing()[place]);
                if (node.knots() != null && node.knots()[place] != null) {
                    DoubleStream.of(node.knots()[place]).forEach(knots);
                }
            }
        }
        archive.integers(
                folder + "/sizes",
                nodes.stream()
                        .mapToInt(node -> node.ranking().features().length)
                        .toArray());
        archive.integers(
                folder + "/features",
                nodes.stream()
                        .flatMapToInt(node -> IntStream.of(node.ranking().features()))
                        .toArray());
        archive.reals(
                folder + "/scores",
                nodes.stream()
                        .flatMapToDouble(node -> DoubleStream.of(node.ranking().scores()))
                        .toArray());
        archive.reals(
                folder + "/biases",
                nodes.stream().mapToDouble(NodeArrays::biasOrProbability).toArray());
        archive.integers(folder + "/widths", widths.build().toArray());
        archive.reals(folder + "/weights", weights.build().toArray());
        archive.reals(folder + "/missing", missing.build().toArray());
        archive.reals(folder + "/knots", knots.build().toArray());
    }

    private static double biasOrProbability(NodeNumbers node) {
        return node.bias() != null ? node.bias() : Objects.requireNonNullElse(node.probability(), 0.0);
    }

    /** @param numeric whether a feature is one that may bend */
    static List<NodeNumbers> read(List<Manifest.Node> nodes, IntPredicate numeric, String folder, ArchiveReader archive)
            throws IOException {
        IntBuffer sizes = IntBuffer.wrap(archive.integers(folder + "/sizes"));
        IntBuffer features = IntBuffer.wrap(archive.integers(folder + "/features"));
        IntBuffer widths = IntBuffer.wrap(archive.integers(folder + "/widths"));
        DoubleBuffer scores = DoubleBuffer.wrap(archive.reals(folder + "/scores"));
        DoubleBuffer biases = DoubleBuffer.wrap(archive.reals(folder + "/biases"));
        DoubleBuffer weights = DoubleBuffer.wrap(archive.reals(folder + "/weights"));
        DoubleBuffer missing = DoubleBuffer.wrap(archive.reals(folder + "/missing"));
        DoubleBuffer knots = DoubleBuffer.wrap(archive.reals(folder + "/knots"));
        List<NodeNumbers> read = new ArrayList<>();
        for (Manifest.Node node : nodes) {
            int size = take(sizes, 1)[0];
            Manifest.Ranked ranking = new Manifest.Ranked(take(features, size), take(scores, size));
            double bias = take(biases, 1)[0];
            Refusal.unless(
                    NodeCodec.KINDS.contains(String.valueOf(node.kind())),
                    "a node is of the unknown kind '" + node.kind() + "'");
            if (!NodeCodec.LINEAR.equals(node.kind())) {
                read.add(new NodeNumbers(ranking, bias, null, null, null, null));
                continue;
            }
            int[] ownWidths = take(widths, size);
            double[] byRank = take(missing, size);
            double[][] ownWeights = new double[size][];
            double[] ownMissing = new double[size];
            double[][] ownKnots = null;
            int[] places = places(ranking.features());
            for (int rank = 0; rank < size; rank++) {
                ownWeights[places[rank]] = take(weights, ownWidths[rank]);
                ownMissing[places[rank]] = byRank[rank];
                if (ownWidths[rank] > 1 && numeric.test(ranking.features()[rank])) {
                    ownKnots = ownKnots == null ? new double[size][] : ownKnots;
                    ownKnots[places[rank]] = take(knots, ownWidths[rank]);
                }
            }
            read.add(new NodeNumbers(ranking, null, bias, ownWeights, ownMissing, ownKnots));
        }
        Refusal.unless(
                Stream.of(sizes, features, widths, scores, biases, weights, missing, knots)
                        .noneMatch(Buffer::hasRemaining),
                "an array of " + folder + " has numbers left over");
        return read;
    }

    /** For each rank, its feature's place in file order. */
    private static int[] places(int[] ranked) {
        int[] columns = ranked.clone();
        Arrays.sort(columns);
        return IntStream.of(ranked)
                .map(feature -> Arrays.binarySearch(columns, feature))
                .toArray();
    }

    private static int[] take(IntBuffer from, int count) {
        int[] taken = new int[available(from, count)];
        from.get(taken);
        return taken;
    }

    private static double[] take(DoubleBuffer from, int count) {
        double[] taken = new double[available(from, count)];
        from.get(taken);
        return taken;
    }

    private static int available(Buffer from, int count) {
        Refusal.unless(count >= 0 && count <= from.remaining(), "its arrays are shorter than their sizes say");
        return count;
    }
}
