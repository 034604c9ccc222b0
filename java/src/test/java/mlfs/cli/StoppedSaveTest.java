package mlfs.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import mlfs.io.FileKind;
import mlfs.io.WholeFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@DisabledOnOs(value = OS.WINDOWS, disabledReason = "A process is ended there without a signal.")
class StoppedSaveTest {
    /** A save that says when it is half done, and then waits. */
    public static void main(String[] args) {
        WholeFile.write(Path.of(args[0]), FileKind.marked("any file", ""), out -> {
            System.out.println();
            System.in.read();
        });
    }

    @Test
    void sigtermLeavesTheOldFileAndNoDraft(@TempDir Path folder) throws IOException, InterruptedException {
        Path file = Files.writeString(folder.resolve("model.mlfs"), "old");
        Process saving = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-cp",
                        System.getProperty("java.class.path"),
                        getClass().getName(),
                        file.toString())
                .start();
        assertThat(saving.getInputStream().read()).isPositive();
        assertThat(folder.toFile().list()).hasSize(2);
        // The process's own destroy would also close its input, and so let the save go on.
        saving.toHandle().destroy();
        saving.waitFor();
        assertThat(folder.toFile().list()).containsExactly("model.mlfs");
        assertThat(file).hasContent("old");
    }
}
