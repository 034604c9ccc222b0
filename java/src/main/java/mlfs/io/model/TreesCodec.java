package mlfs.io.model;

import java.io.IOException;
import java.util.stream.IntStream;
import mlfs.learning.linear.Trees;

/** Stores a node's trees as JSON, with an array for each component of {@link Trees}. */
final class TreesCodec {
    private static final String SUFFIX = ".trees.json";

    /** The file format, apart from the model's own record so that it may change. */
    record Stored(
            int[] roots, int[] places, double[] above, double[] upTo, int[] inside, int[] missing, double[] gains) {}

    private TreesCodec() {}

    static void write(Trees trees, String node, ArchiveWriter archive) throws IOException {
        archive.json(
                node + SUFFIX,
                new Stored(
                        trees.roots(),
                        trees.places(),
                        trees.above(),
                        trees.upTo(),
                        trees.inside(),
                        trees.missing(),
                        trees.gains()));
    }

    /** A child comes after its fork, so that every path ends. */
    static Trees read(String node, int features, ArchiveReader archive) throws IOException {
        Stored own = archive.json(node + SUFFIX, Stored.class);
        String what = "a tree of " + node;
        int size = Checks.present(own.places(), what).length;
        Refusal.unless(
                Checks.present(own.inside(), what).length == size
                        && Checks.present(own.missing(), what).length == size
                        && IntStream.range(0, size)
                                .allMatch(at -> own.places()[at] == Trees.LEAF
                                        || own.places()[at] >= 0
                                                && own.places()[at] < features
                                                && own.inside()[at] > at
                                                && own.inside()[at] < size - 1
                                                && (own.missing()[at] == own.inside()[at]
                                                        || own.missing()[at] == own.inside()[at] + 1)),
                what + " has a fork that leads nowhere");
        return new Trees(
                Checks.indexes(own.roots(), size, what),
                own.places(),
                Checks.finite(own.above(), size, what),
                Checks.finite(own.upTo(), size, what),
                own.inside(),
                own.missing(),
                Checks.finite(own.gains(), size, what));
    }
}
