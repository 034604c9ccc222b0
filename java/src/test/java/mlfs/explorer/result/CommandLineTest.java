package mlfs.explorer.result;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;

class CommandLineTest {
    @Test
    @DisabledOnOs(OS.WINDOWS)
    void aShellReadsEveryWordBack() throws Exception {
        String alphabet = "ab '\"\\$*~#%,=-\n{}";
        Random random = new Random(1);
        List<String> words = IntStream.range(0, 200)
                .mapToObj(word -> random.ints(word % 5, 0, alphabet.length())
                        .mapToObj(index -> alphabet.substring(index, index + 1))
                        .collect(Collectors.joining()))
                .toList();
        String quoted = words.stream().map(CommandLine::quotedForPosix).collect(Collectors.joining(" "));

        Process shell = new ProcessBuilder("sh", "-c", "printf '%s|' " + quoted).start();

        assertThat(new String(shell.getInputStream().readAllBytes(), StandardCharsets.UTF_8))
                .isEqualTo(String.join("|", words) + "|");
    }

    @Test
    void windowsDoublesBackslashesOnlyBeforeAQuote() {
        assertThat(CommandLine.quotedForWindows("C:\\data\\a.arff")).isEqualTo("C:\\data\\a.arff");
        assertThat(CommandLine.quotedForWindows("C:\\my data\\")).isEqualTo("\"C:\\my data\\\\\"");
        assertThat(CommandLine.quotedForWindows("-A \"x \\\"y\\\"\"")).isEqualTo("\"-A \\\"x \\\\\\\"y\\\\\\\"\\\"\"");
    }
}
