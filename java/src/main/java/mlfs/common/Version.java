package mlfs.common;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Properties;

/** The versions that results and models record. */
public final class Version {
    private static final String WEKA_FROM_MAVEN = "/META-INF/maven/nz.ac.waikato.cms.weka/weka-dev/pom.properties";

    private Version() {}

    public static String library() {
        try (InputStream text = Version.class.getResourceAsStream("/mlfs/version.txt")) {
            return new String(text.readAllBytes(), StandardCharsets.UTF_8).strip();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Maven's jar of Weka calls itself the next snapshot, so the version that Maven put beside that is preferred. */
    public static String weka() {
        Properties maven = new Properties();
        try (InputStream in = weka.core.Version.class.getResourceAsStream(WEKA_FROM_MAVEN)) {
            if (in != null) {
                maven.load(in);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return maven.getProperty("version", weka.core.Version.VERSION);
    }
}
