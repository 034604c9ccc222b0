package mlfs.bridge;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.stream.Stream;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;

/** Each label's features, best first, in few bytes, since a study stores them for every task. */
final class PackedSets {
    /** In place of a size. A global set is the same for every label. */
    private static final int AS_BEFORE = -1;

    private PackedSets() {}

    static byte[] pack(int[][] sets) {
        int most = 1 + sets.length + Stream.of(sets).mapToInt(set -> set.length).sum();
        ByteBuffer numbers = ByteBuffer.allocate(most * Integer.BYTES).putInt(sets.length);
        for (int label = 0; label < sets.length; label++) {
            if (label > 0 && Arrays.equals(sets[label], sets[label - 1])) {
                numbers.putInt(AS_BEFORE);
                continue;
            }
            numbers.putInt(sets[label].length);
            // Tied features are in column order, so their gaps are small and deflate well.
            int previous = 0;
            for (int feature : sets[label]) {
                numbers.putInt(feature - previous);
                previous = feature;
            }
        }
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        Deflater quick = new Deflater(Deflater.BEST_SPEED);
        try (OutputStream deflating = new DeflaterOutputStream(packed, quick)) {
            deflating.write(numbers.array(), 0, numbers.position());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            quick.end();
        }
        return packed.toByteArray();
    }

    static int[][] unpack(byte[] packed) {
        IntBuffer numbers;
        try (InputStream inflating = new InflaterInputStream(new ByteArrayInputStream(packed))) {
            numbers = ByteBuffer.wrap(inflating.readAllBytes()).asIntBuffer();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        int[][] sets = new int[numbers.get()][];
        for (int label = 0; label < sets.length; label++) {
            int size = numbers.get();
            if (size == AS_BEFORE) {
                sets[label] = sets[label - 1];
                continue;
            }
            sets[label] = new int[size];
            numbers.get(sets[label]);
            for (int place = 1; place < size; place++) {
                sets[label][place] += sets[label][place - 1];
            }
        }
        return sets;
    }
}
