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
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CancellationException;
import mlfs.common.InputException;

/**
 * Writes a file whole or not at all: a failure or a signal leaves an older file as it was. A file that is replaced
 * keeps its mode, and a link keeps pointing to it.
 */
public final class WholeFile {
    /** Writes a file's bytes. */
    public interface Content {
        void writeTo(OutputStream out) throws IOException;
    }

    private static final int MOST_LINKS = 40;
    private static final Set<Path> DRAFTS = new HashSet<>();
    private static boolean abandoned;

    static {
        Runtime.getRuntime().addShutdownHook(new Thread(WholeFile::abandonAll, "mlfs-drafts"));
    }

    private WholeFile() {}

    /** Fails now, before long work, if the file cannot be written or is one of the work's own inputs. */
    public static void checkWritable(Path file, List<Path> inputs) {
        try {
            discard(createDraft(file));
            for (Path input : inputs) {
                if (Files.exists(file) && Files.exists(input) && Files.isSameFile(file, input)) {
                    throw new InputException("Writing " + file + " would overwrite " + input + ". Name another file.");
                }
            }
        } catch (IOException e) {
            throw cannotWrite(file, e);
        }
    }

    /** Refuses to replace a file of another kind. {@link #write} does so too, but only after the work. */
    public static void checkKind(Path file, FileKind kind) {
        try {
            if (Files.isRegularFile(file)
                    && Files.size(file) > 0
                    && !kind.test().holds(file)) {
                throw new InputException(file + " exists, and holds something other than " + kind.name()
                        + ". Give the output another name, or delete that file.");
            }
        } catch (IOException e) {
            throw cannotWrite(file, e);
        }
    }

    public static void write(Path file, FileKind kind, Content content) {
        checkKind(file, kind);
        try {
            Path draft = createDraft(file);
            try {
                try (OutputStream out =
                        new BufferedOutputStream(Files.newOutputStream(draft, StandardOpenOption.WRITE))) {
                    content.writeTo(out);
                }
                copyAccess(file, draft);
                Files.move(draft, target(file), StandardCopyOption.ATOMIC_MOVE);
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
        // The draft of a private file is private from its first byte.
        Path draft = hasMode(file)
                ? Files.createFile(
                        draftOf(file),
                        PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")))
                : Files.createFile(draftOf(file));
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

    private static Path draftOf(Path file) throws IOException {
        if (Files.exists(file) && !Files.isRegularFile(file)) {
            throw new InputException("Cannot write " + file + ": it is a folder or a device. Name a file.");
        }
        if (Files.exists(file) && !Files.isWritable(file)) {
            throw new InputException("Cannot write " + file + ": permission denied. Name another file.");
        }
        return target(file).resolveSibling(".mlfs-" + UUID.randomUUID() + ".part");
    }

    /** Whether writing to either would give the same file. */
    public static boolean isSame(Path file, Path other) {
        try {
            return target(file).equals(target(other));
        } catch (IOException e) {
            throw cannotWrite(file, e);
        }
    }

    /** Where the file's bytes go: the end of its links, which need not exist yet. */
    private static Path target(Path file) throws IOException {
        Path target = file.toAbsolutePath();
        for (int followed = 0; Files.isSymbolicLink(target); followed++) {
            if (followed == MOST_LINKS) {
                throw new FileSystemException(file.toString(), null, "its links form a loop");
            }
            target = target.resolveSibling(Files.readSymbolicLink(target));
        }
        return target.getParent().toRealPath().resolve(target.getFileName());
    }

    private static boolean hasMode(Path file) {
        return Files.exists(file) && Files.getFileAttributeView(file, PosixFileAttributeView.class) != null;
    }

    private static void copyAccess(Path file, Path draft) throws IOException {
        if (!hasMode(file)) {
            return;
        }
        PosixFileAttributes old = Files.readAttributes(file, PosixFileAttributes.class);
        PosixFileAttributeView view = Files.getFileAttributeView(draft, PosixFileAttributeView.class);
        try {
            view.setGroup(old.group());
            view.setOwner(old.owner());
        } catch (FileSystemException notAllowed) {
            // Anyone may give a file to a group of their own, but only root to another owner.
        }
        view.setPermissions(old.permissions());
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
