package mlfs.io.model;

import com.fasterxml.jackson.core.JsonProcessingException;
import java.io.BufferedInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.nio.channels.SeekableByteChannel;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.Collections;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;

/** Reads a model's zip. Sizes are checked before anything is unpacked. */
final class ArchiveReader implements AutoCloseable {
    private final ZipFile zip;
    private final Map<String, ZipArchiveEntry> entries = new LinkedHashMap<>();

    // Weka's own jar holds an older Commons Compress, which has no ZipFile.builder().
    @SuppressWarnings("deprecation")
    ArchiveReader(SeekableByteChannel channel) {
        try {
            zip = new ZipFile(channel);
        } catch (IOException e) {
            throw new Refusal("it is truncated, or is no model file (it is not a whole zip)."
                    + " Copy the file again, or name one that train has written.");
        }
        long total = 0;
        for (ZipArchiveEntry entry : Collections.list(zip.getEntries())) {
            total += entry.getSize();
            Archive.checkSize(entry.getName(), entry.getSize(), total);
            Refusal.unless(
                    entry.isDirectory() || entries.put(entry.getName(), entry) == null,
                    "it holds " + entry.getName() + " twice");
        }
        if (!entries.containsKey(Archive.MANIFEST)) {
            throw new Refusal(
                    "it is no model file (it has no " + Archive.MANIFEST + "). Name one that train has written.");
        }
    }

    void verifyChecksums() throws IOException {
        Set<String> listed;
        try (InputStream in = open(Archive.CHECKSUMS)) {
            listed = new String(in.readAllBytes(), StandardCharsets.UTF_8)
                    .lines()
                    .collect(Collectors.toSet());
        }
        byte[] buffer = new byte[1 << 16];
        for (String name : entries.keySet()) {
            if (!name.equals(Archive.CHECKSUMS)) {
                MessageDigest digest = Archive.newDigest();
                try (InputStream in = open(name)) {
                    for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
                        digest.update(buffer, 0, count);
                    }
                }
                Refusal.unless(
                        listed.contains(HexFormat.of().formatHex(digest.digest()) + "  " + name),
                        name + " does not match its checksum");
            }
        }
    }

    <T> T json(String name, Class<T> type) throws IOException {
        try (InputStream in = open(name)) {
            T value = Archive.JSON.readValue(in, type);
            Refusal.unless(value != null, name + " is empty");
            return value;
        } catch (JsonProcessingException e) {
            throw Refusal.damaged(name + " is not the JSON that it should be (" + e.getOriginalMessage() + ")");
        }
    }

    int[] integers(String name) throws IOException {
        IntBuffer stored = bytes(name + Archive.INTEGERS).asIntBuffer();
        int[] numbers = new int[stored.remaining()];
        stored.get(numbers);
        return numbers;
    }

    double[] reals(String name) throws IOException {
        boolean single = entries.containsKey(name + Archive.FLOATS);
        ByteBuffer stored = bytes(name + (single ? Archive.FLOATS : Archive.DOUBLES));
        double[] numbers = new double[stored.remaining() / (single ? Float.BYTES : Double.BYTES)];
        Arrays.setAll(numbers, at -> single ? stored.getFloat(at * Float.BYTES) : stored.getDouble(at * Double.BYTES));
        return numbers;
    }

    private ByteBuffer bytes(String name) throws IOException {
        try (InputStream in = open(name)) {
            return ByteBuffer.wrap(in.readAllBytes()).order(ByteOrder.LITTLE_ENDIAN);
        }
    }

    long size(String name) {
        Refusal.unless(entries.containsKey(name), name + " is missing");
        return entries.get(name).getSize();
    }

    InputStream open(String name) throws IOException {
        long declared = size(name);
        return new BufferedInputStream(new Bounded(zip.getInputStream(entries.get(name)), name, declared));
    }

    @Override
    public void close() throws IOException {
        zip.close();
    }

    /** The limits are checked on the sizes that the zip declares, so an entry must not hold more. */
    private static final class Bounded extends FilterInputStream {
        private final String name;
        private long left;

        Bounded(InputStream in, String name, long declared) {
            super(in);
            this.name = name;
            left = declared;
        }

        @Override
        public int read(byte[] buffer, int offset, int length) throws IOException {
            int count = super.read(buffer, offset, length);
            left -= Math.max(0, count);
            Refusal.unless(left >= 0, name + " is larger than the zip declares");
            return count;
        }
    }
}
