package mlfs.io.model;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;
import mlfs.common.InputException;
import mlfs.data.NumberedFeatures;
import mlfs.io.WholeFile;
import mlfs.learning.Model;
import mlfs.learning.NodePredictor;
import org.apache.commons.compress.utils.SeekableInMemoryByteChannel;

/**
 * Saves and opens {@code .mlfs} files. Opening runs no code that the file chooses, unless the caller gives {@code
 * trust}, which a Weka learner other than the five named ones needs.
 */
public final class ModelFile {
    private static final int MOST_NUMBERED = 100_000;
    /** Java serialisation recurses, and a tree over sparse words is thousands of levels deep. */
    private static final long STACK_BYTES = 256L << 20;

    private ModelFile() {}

    /** Writes the file whole or not at all. */
    public static void save(Model model, Path file) {
        onLargeStack(() -> {
            WholeFile.write(file, out -> write(withoutUnusedNumbers(model), out, "Cannot save the model as " + file));
            return null;
        });
    }

    /** A LIBSVM file may number millions of features that never occur, and their names would fill the heap. */
    private static Model withoutUnusedNumbers(Model model) {
        boolean wide =
                model.schema().features() instanceof NumberedFeatures numbered && numbered.size() > MOST_NUMBERED;
        return wide && model.predictor() instanceof NodePredictor ? model.cutDown(model.schema()) : model;
    }

    public static byte[] toBytes(Model model) {
        return onLargeStack(() -> {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            try {
                write(model, bytes, "Cannot store the model");
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            return bytes.toByteArray();
        });
    }

    public static Model load(Path file, boolean trust) {
        String context = "Cannot open the model " + file;
        if (!Files.isRegularFile(file)) {
            throw new InputException(context + (Files.exists(file) ? ": it is not a file." : ": there is no such file.")
                    + " Name one that train has written.");
        }
        try (SeekableByteChannel channel = Files.newByteChannel(file)) {
            return onLargeStack(() -> read(channel, trust, context));
        } catch (IOException e) {
            throw new InputException(context + ": it cannot be read. Check its permissions.", e);
        }
    }

    public static Model fromBytes(byte[] bytes, boolean trust) {
        return onLargeStack(() -> read(new SeekableInMemoryByteChannel(bytes), trust, "Cannot open the stored model"));
    }

    private static void write(Model model, OutputStream out, String context) throws IOException {
        try {
            ArchiveWriter archive = new ArchiveWriter(out);
            ModelCodec.write(model, archive);
            archive.finish();
        } catch (Refusal e) {
            throw new InputException(context + ": " + e.getMessage(), e);
        }
    }

    private static Model read(SeekableByteChannel channel, boolean trust, String context) {
        try (ArchiveReader archive = new ArchiveReader(channel)) {
            return ModelCodec.read(archive, trust);
        } catch (Refusal e) {
            throw new InputException(context + ": " + e.getMessage(), e);
        } catch (IOException | RuntimeException | StackOverflowError e) {
            // The zip, JSON and object readers each have their own ways to fail on bytes that make no sense.
            String cause =
                    Objects.requireNonNullElse(e.getMessage(), e.toString()).replaceAll("\\.$", "");
            throw new InputException(context + ": " + Refusal.damaged(cause).getMessage(), e);
        }
    }

    private static <T> T onLargeStack(Supplier<T> work) {
        try {
            return CompletableFuture.supplyAsync(
                            work, task -> new Thread(null, task, "mlfs-model", STACK_BYTES).start())
                    .join();
        } catch (CompletionException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw (RuntimeException) e.getCause();
        }
    }
}
