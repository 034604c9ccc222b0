package mlfs.io;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.HashSet;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CancellationException;
import mlfs.common.InputException;

/** Writes a file whole or not at all: a failure or a signal leaves an older file as it was. */
public final class WholeFile {
    /** Writes a file's bytes. */
    public interface Content {
        void writeTo(OutputStream out) throws IOException;
    }

    private static final Set<Path> DRAFTS = new HashSet<>();
    private static boolean abandoned;

    static {
        Runtime.getRuntime().addShutdownHook(new Thread(WholeFile::abandonAll, "mlfs-drafts"));
    }

    private WholeFile() {}

    /** Fails now, before long work, if {@link #write} could not create the file. */
    public static void checkWritable(Path file) {
        try {
            discard(createDraft(file));
        } catch (IOException e) {
            throw cannotWrite(file, e);
        }
    }

    public static void write(Path file, Content content) {
        try {
            Path draft = createDraft(file);
            try {
                try (OutputStream out =
                        new BufferedOutputStream(Files.newOutputStream(draft, StandardOpenOption.WRITE))) {
                    content.writeTo(out);
                }
                Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
            } finally {
                discard(draft);
            }
        } catch (IOException e) {
            throw cannotWrite(file, e);
        }
    }

    /** Room on the disk that {@code file} will be on. It vanishes when it is closed, or the process ends. */
    public static FileChannel scratchBeside(Path file) {
        try {
            return FileChannel.open(
                    draftOf(file),
                    StandardOpenOption.CREATE_NEW,
                    StandardOpenOption.READ,
                    StandardOpenOption.WRITE,
                    StandardOpenOption.DELETE_ON_CLOSE);
        } catch (IOException e) {
            throw cannotWrite(file, e);
        }
    }

    /**
     * For a process that is about to end: removes what is half written, and lets no further write begin. Java calls
     * this when it shuts down. A host that keeps the signals for itself, as Python does, must call it on SIGTERM.
     */
    public static synchronized void abandonAll() {
        abandoned = true;
        DRAFTS.forEach(draft -> draft.toFile().delete());
    }

    private static synchronized Path createDraft(Path file) throws IOException {
        checkNotAbandoned();
        Path draft = Files.createFile(draftOf(file));
        DRAFTS.add(draft);
        return draft;
    }

    private static synchronized void discard(Path draft) throws IOException {
        Files.deleteIfExists(draft);
        DRAFTS.remove(draft);
        checkNotAbandoned();
    }

    private static void checkNotAbandoned() {
        if (abandoned) {
            throw new CancellationException("Stopped.");
        }
    }

    private static Path draftOf(Path file) {
        if (Files.exists(file) && !Files.isRegularFile(file)) {
            throw new InputException("Cannot write " + file + ": it is a folder or a device. Name a file.");
        }
        return file.toAbsolutePath().resolveSibling(".mlfs-" + UUID.randomUUID() + ".part");
    }

    public static InputException cannotWrite(Path file, IOException failure) {
        String cause = failure.getMessage();
        if (failure instanceof NoSuchFileException) {
            cause = "its folder does not exist";
        } else if (failure instanceof AccessDeniedException) {
            cause = "permission denied";
        } else if (failure instanceof FileSystemException system) {
            cause = system.getReason();
        }
        return new InputException(
                "Cannot write " + file + ": " + cause
                        + ". Choose a folder that exists, has room and can be written to.",
                failure);
    }
}
