package mlfs.io;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * A kind of file that we write. An output replaces only a file of its own kind.
 *
 * @param name as in "it is not a model"
 */
public record FileKind(String name, Test test) {
    private static final int HEAD_BYTES = 1024;

    /** Tells whether a file, which exists and is not empty, is of the kind. */
    public interface Test {
        boolean holds(Path file) throws IOException;
    }

    /** The files that have this ASCII text near their start. */
    public static FileKind marked(String name, String mark) {
        return new FileKind(name, file -> {
            try (InputStream in = Files.newInputStream(file)) {
                return new String(in.readNBytes(HEAD_BYTES), StandardCharsets.ISO_8859_1).contains(mark);
            }
        });
    }
}
