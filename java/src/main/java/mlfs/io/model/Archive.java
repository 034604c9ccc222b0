package mlfs.io.model;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Locale;

/** What the writer and the reader of a model's zip agree on. */
final class Archive {
    static final String MANIFEST = "manifest.json";

    /** In the format of {@code sha256sum}. */
    static final String CHECKSUMS = "SHA256SUMS";

    // The endings of arrays of little-endian numbers.
    static final String INTEGERS = ".i32";
    static final String FLOATS = ".f32";
    static final String DOUBLES = ".f64";

    static final ObjectMapper JSON = JsonMapper.builder()
            .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
            .defaultPropertyInclusion(
                    JsonInclude.Value.construct(JsonInclude.Include.NON_NULL, JsonInclude.Include.NON_NULL))
            // Unlike Double.toString, it spells a number the same way in every version of Java.
            .enable(StreamWriteFeature.USE_FAST_DOUBLE_WRITER)
            .enable(StreamReadFeature.USE_FAST_DOUBLE_PARSER)
            .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
            .enable(DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES)
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES, DeserializationFeature.ACCEPT_FLOAT_AS_INT)
            .build();

    private static final long MEBIBYTE = 1 << 20;
    private static final long MOST_IN_INDEX = 256 * MEBIBYTE;
    private static final long MOST_IN_ENTRY = 1024 * MEBIBYTE;
    private static final long MOST_IN_ALL = 4096 * MEBIBYTE;

    private Archive() {}

    /** Refuses an entry's unpacked size, or the total up to and including it. */
    static void checkSize(String entry, long size, long total) {
        long most = entry.equals(MANIFEST) || entry.equals(CHECKSUMS) ? MOST_IN_INDEX : MOST_IN_ENTRY;
        if (size > most) {
            throw tooLarge("its entry " + entry, most);
        }
        if (total > MOST_IN_ALL) {
            throw tooLarge("it", MOST_IN_ALL);
        }
    }

    private static Refusal tooLarge(String what, long most) {
        return new Refusal(String.format(
                Locale.ROOT,
                "%s is too large: it unpacks to more than the limit of %,d MiB."
                        + " Train with a smaller -k, with --sample, or with a learner that does not keep its rows.",
                what,
                most / MEBIBYTE));
    }

    static MessageDigest newDigest() {
        try {
            return MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every Java has SHA-256.", e);
        }
    }
}
