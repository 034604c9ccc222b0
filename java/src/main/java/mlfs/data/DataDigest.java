package mlfs.data;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import mlfs.data.text.TextFeatures;

/** A SHA-256 of a dataset's columns, cells and weights, whatever file they came from. */
public final class DataDigest {
    private final MessageDigest digest;
    private final ByteBuffer pending = ByteBuffer.allocate(1 << 13);

    private DataDigest() {
        try {
            digest = MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }

    /** A text counts as it was written, and not by its terms, so that the digest does not depend on their kinds. */
    public static String of(Dataset data) {
        DataDigest sum = new DataDigest();
        sum.add(data.rowCount());
        List<String> texts = TextFeatures.rawColumns(data);
        for (String column : texts) {
            sum.add(column);
            data.asides().get(column).forEach(text -> sum.add(Objects.toString(text, "")));
        }
        for (int index = 0; index < data.featureCount(); index++) {
            // A file may number millions of features that never occur.
            if (data.features().get(index).size() > 0
                    && !(data.feature(index).isWord()
                            && texts.contains(data.feature(index).textColumn()))) {
                sum.add(data.feature(index).name(), data.features().get(index));
                data.feature(index).values().forEach(sum::add);
            }
        }
        for (int label = 0; label < data.labelCount(); label++) {
            sum.add(data.hierarchy().name(label), data.labels().get(label));
            IntStream.of(data.hierarchy().parents(label)).forEach(sum::add);
        }
        if (data.weights() != null) {
            DoubleStream.of(data.weights()).forEach(sum::add);
        }
        sum.flush();
        return HexFormat.of().formatHex(sum.digest.digest());
    }

    private void add(String name, Column cells) {
        add(name);
        add(cells.size());
        int[] rows = cells.rows();
        for (int entry = 0; entry < rows.length; entry++) {
            add(rows[entry]);
            if (cells.value(entry) != 1) {
                add(cells.value(entry));
            }
        }
    }

    private void add(String text) {
        add(text.length());
        flush();
        digest.update(text.getBytes(StandardCharsets.UTF_8));
    }

    private void add(int number) {
        room().putInt(number);
    }

    private void add(double number) {
        room().putLong(Double.doubleToLongBits(number));
    }

    private ByteBuffer room() {
        if (pending.remaining() < Long.BYTES) {
            flush();
        }
        return pending;
    }

    private void flush() {
        digest.update(pending.flip());
        pending.clear();
    }
}
