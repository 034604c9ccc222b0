package mlfs.io.source;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.zip.GZIPInputStream;
import mlfs.common.InputException;
import mlfs.common.Job;
import mlfs.io.ReadOptions;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;

/** The characters of a file that may be compressed. Every failure to read it is an {@link InputException}. */
public final class TextFile extends Reader {
    private static final int BLOCK = 1 << 16;
    private static final int MEGABYTE = 1 << 20;
    private static final int MEGABYTES_WORTH_A_BAR = 16;

    private final Path path;
    private final Charset charset;
    private final Job job;
    private final Reader decoded;
    private final StringBuilder ahead = new StringBuilder();
    private int aheadUsed;

    /** Progress is reported for a file large enough to wait for. */
    public TextFile(Path path, Charset charset, Job job) {
        this(path, charset, new InputStreamReader(open(path, job), charset.newDecoder()), job);
    }

    /** The text that another library makes of a file, in parts. The last part is empty. */
    public TextFile(Path path, Supplier<String> parts, Job job) {
        this(path, StandardCharsets.UTF_8, new PartsReader(parts), job);
    }

    private TextFile(Path path, Charset charset, Reader decoded, Job job) {
        this.path = path;
        this.charset = charset;
        this.job = job;
        this.decoded = decoded;
        try {
            if (peek(1).startsWith("\uFEFF")) {
                ahead.deleteCharAt(0);
            }
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    /** The file's name without {@code .gz} or {@code .bz2}. */
    private static String plainName(Path path) {
        return String.valueOf(path.getFileName()).replaceFirst("(?i)\\.(gz|bz2)$", "");
    }

    /** The file's name without any extension of format or compression. */
    public static String stem(Path path) {
        return plainName(path).replaceFirst("(?<=.)\\.[^.]*$", "");
    }

    /** The extension of the format, in lower case; empty if there is none. */
    public static String extension(Path path) {
        return plainName(path).toLowerCase(Locale.ROOT).replaceFirst("(?s).*\\.|.*", "");
    }

    public static boolean isStandardInput(Path path) {
        return path.toString().equals("-");
    }

    public static void checkExists(Path path) {
        if (isStandardInput(path)) {
            return;
        }
        if (Files.isDirectory(path)) {
            throw new InputException(path + " is a folder. Name a file in it.");
        }
        if (Files.notExists(path)) {
            throw new InputException(path + " does not exist. Check the path.");
        }
    }

    /** The unpacked bytes. {@code progress} may be null. */
    public static InputStream open(Path path, Job progress) {
        if (isStandardInput(path)) {
            return System.in;
        }
        checkExists(path);
        String name = path.toString().toLowerCase(Locale.ROOT);
        try {
            InputStream bytes = Files.newInputStream(path);
            try {
                long megabytes = Files.size(path) / MEGABYTE;
                if (progress != null && megabytes >= MEGABYTES_WORTH_A_BAR) {
                    progress.begin("Reading " + path.getFileName(), megabytes);
                    bytes = new ProgressStream(bytes, MEGABYTE, progress);
                }
                if (name.endsWith(".gz")) {
                    return new GZIPInputStream(bytes, BLOCK);
                }
                return name.endsWith(".bz2")
                        ? new BZip2CompressorInputStream(new BufferedInputStream(bytes, BLOCK), true)
                        : bytes;
            } catch (IOException e) {
                bytes.close();
                throw e;
            }
        } catch (IOException e) {
            throw unreadable(path, e);
        }
    }

    private static InputException unreadable(Path path, IOException failure) {
        if (failure instanceof AccessDeniedException) {
            return new InputException("Cannot read " + path + ": permission denied. Make it readable.", failure);
        }
        String cause = failure.getMessage() == null ? "it ends too soon" : failure.getMessage();
        return new InputException(
                "Cannot read " + path + ": " + cause + ". Check that it is whole, and compressed as its name says.",
                failure);
    }

    public Path path() {
        return path;
    }

    /** The next characters, which are still there to be read. They are fewer than asked only at the end. */
    public String peek(int length) {
        ahead.delete(0, aheadUsed);
        aheadUsed = 0;
        char[] block = new char[Math.min(length, BLOCK)];
        while (ahead.length() < length) {
            int count = decode(block, 0, block.length);
            if (count < 0) {
                break;
            }
            ahead.append(block, 0, count);
        }
        return ahead.substring(0, Math.min(length, ahead.length()));
    }

    @Override
    public int read(char[] into, int offset, int length) {
        if (aheadUsed == ahead.length()) {
            return decode(into, offset, length);
        }
        int count = Math.min(length, ahead.length() - aheadUsed);
        ahead.getChars(aheadUsed, aheadUsed + count, into, offset);
        aheadUsed += count;
        return count;
    }

    private int decode(char[] into, int offset, int length) {
        job.checkCancelled();
        try {
            return decoded.read(into, offset, length);
        } catch (CharacterCodingException e) {
            throw new InputException(
                            path + " is not " + charset + " text. Name its encoding, as in --encoding windows-1252 or"
                                    + " --encoding UTF-16, or save it as UTF-8.",
                            e)
                    .about(ReadOptions.ENCODING);
        } catch (IOException e) {
            job.checkCancelled();
            throw unreadable(path, e);
        }
    }

    @Override
    public void close() {
        try {
            decoded.close();
        } catch (IOException e) {
            throw unreadable(path, e);
        }
    }
}
