package mlfs.io.model;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.time.LocalDateTime;
import java.util.HexFormat;
import java.util.function.ObjIntConsumer;
import java.util.stream.DoubleStream;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import mlfs.io.WholeFile;

/** Writes a model's zip, with a checksum for each entry. The same entries give the same bytes. */
final class ArchiveWriter {
    private static final LocalDateTime NO_TIME = LocalDateTime.of(2000, 1, 1, 0, 0);

    private final ZipOutputStream zip;
    private final StringBuilder checksums = new StringBuilder();
    private long total;

    ArchiveWriter(OutputStream out) {
        zip = new ZipOutputStream(out);
        // Weights hardly shrink, and the usual level takes three times as long over them.
        zip.setLevel(Deflater.BEST_SPEED);
    }

    void json(String name, Object value) throws IOException {
        entry(name, out -> Archive.JSON.writeValue(out, value));
    }

    void readableJson(String name, Object value) throws IOException {
        entry(name, out -> Archive.JSON.writerWithDefaultPrettyPrinter().writeValue(out, value));
    }

    void integers(String name, int[] numbers) throws IOException {
        array(name + Archive.INTEGERS, numbers.length, Integer.BYTES, (bytes, at) -> bytes.putInt(numbers[at]));
    }

    /** In single precision if that loses nothing. */
    void reals(String name, double[] numbers) throws IOException {
        if (DoubleStream.of(numbers).allMatch(number -> (float) number == number)) {
            array(
                    name + Archive.FLOATS,
                    numbers.length,
                    Float.BYTES,
                    (bytes, at) -> bytes.putFloat((float) numbers[at]));
        } else {
            array(name + Archive.DOUBLES, numbers.length, Double.BYTES, (bytes, at) -> bytes.putDouble(numbers[at]));
        }
    }

    private void array(String name, int length, int width, ObjIntConsumer<ByteBuffer> put) throws IOException {
        long size = (long) length * width;
        Archive.checkSize(name, size, total + size);
        ByteBuffer bytes = ByteBuffer.allocate((int) size).order(ByteOrder.LITTLE_ENDIAN);
        for (int at = 0; at < length; at++) {
            put.accept(bytes, at);
        }
        entry(name, out -> out.write(bytes.array()));
    }

    void entry(String name, WholeFile.Content content) throws IOException {
        ZipEntry entry = new ZipEntry(name);
        entry.setTimeLocal(NO_TIME);
        zip.putNextEntry(entry);
        MessageDigest digest = Archive.newDigest();
        OutputStream out = new BufferedOutputStream(new DigestOutputStream(zip, digest));
        content.writeTo(out);
        out.flush();
        zip.closeEntry();
        total += entry.getSize();
        // A file that could not be opened again is worse than none.
        Archive.checkSize(name, entry.getSize(), total);
        checksums.append(HexFormat.of().formatHex(digest.digest()) + "  " + name + "\n");
    }

    void finish() throws IOException {
        byte[] lines = checksums.toString().getBytes(StandardCharsets.UTF_8);
        entry(Archive.CHECKSUMS, out -> out.write(lines));
        zip.close();
    }
}
