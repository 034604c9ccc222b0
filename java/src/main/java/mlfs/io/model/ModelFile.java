package mlfs.io.model;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;
import java.util.zip.ZipFile;
import mlfs.common.InputException;
import mlfs.data.Feature;
import mlfs.data.Kind;
import mlfs.data.NumberedFeatures;
import mlfs.io.FileKind;
import mlfs.io.WholeFile;
import mlfs.learning.Model;
import org.apache.commons.compress.utils.SeekableInMemoryByteChannel;

/**
 * Saves and opens {@code .mlfs} files. Opening runs no code that the file chooses, unless the caller gives {@code
 * trust}, which a Weka learner other than the five named ones needs.
 */
public final class ModelFile {
    public static final FileKind KIND = new FileKind("a model", ModelFile::isModel);

    private static final int MOST_NUMBERED = 100_000;
    private static final int IDENTIFIER_BYTES = 8;
    /** Java serialisation recurses, and a tree over sparse words is thousands of levels deep. */
    private static final long STACK_BYTES = 256L << 20;

    private ModelFile() {}

    /** Whether it is a zip with a model's entries, whatever its name. */
    public static boolean isModel(Path file) {
        try (ZipFile zip = new ZipFile(file.toFile())) {
            return zip.getEntry(Archive.MANIFEST) != null && zip.getEntry(Archive.CHECKSUMS) != null;
        } catch (IOException noZip) {
            return false;
        }
    }

    /** Writes the file whole or not at all. */
    public static void save(Model model, Path file) {
        onLargeStack(() -> {
            WholeFile.write(file, KIND, out -> write(model, out, "Cannot save the model as " + file));
            return null;
        });
    }

    /**
     * A term or an item that the model does not read may be somebody's secret. And a LIBSVM file may number millions of
     * features that never occur, whose names would fill the heap.
     */
    private static Model withoutUnread(Model model) {
        List<Feature> features = model.schema().features();
        boolean cut = features instanceof NumberedFeatures
                ? features.size() > MOST_NUMBERED
                : features.stream().anyMatch(feature -> feature.isWord() || feature.kind() == Kind.LIST);
        return cut && model.usedFeatures().cardinality() < features.size() ? model.cutDown(model.schema()) : model;
    }

    /** Names the model in a file: two files have the same identifier only if they hold the same entries. */
    public static String identifier(Path file) {
        try (ArchiveReader archive = new ArchiveReader(Files.newByteChannel(file));
                InputStream sums = archive.open(Archive.CHECKSUMS)) {
            return HexFormat.of().formatHex(Archive.newDigest().digest(sums.readAllBytes()), 0, IDENTIFIER_BYTES);
        } catch (IOException | Refusal e) {
            throw new InputException("Cannot open the model " + file + ": " + e.getMessage(), e);
        }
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
            ModelCodec.write(withoutUnread(model), archive);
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
