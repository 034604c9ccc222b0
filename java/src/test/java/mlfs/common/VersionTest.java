package mlfs.common;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class VersionTest {
    @Test
    void wekaHasTheVersionThatTheBuildAsksForAndNotItsOwnNextSnapshot() throws IOException {
        assertThat(Files.readString(Path.of("build.gradle"))).contains("weka-dev:" + Version.weka() + "'");
    }
}
