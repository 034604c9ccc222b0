package mlfs.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class ConsoleTest {
    /** What a stage of 100 steps prints, if each takes a second on a made-up clock. */
    private static String shown(boolean terminal, boolean quiet) {
        StringWriter err = new StringWriter();
        long[] seconds = {0};
        Console console =
                new Console(new PrintWriter(err), terminal, quiet, () -> TimeUnit.SECONDS.toNanos(seconds[0]));
        for (; seconds[0] <= 100; seconds[0]++) {
            console.progress("Training", seconds[0], 100);
        }
        return err.toString();
    }

    @Test
    void aLongRunShowsTheTimeLeftAlsoInALog() {
        assertThat(shown(false, false).lines())
                .containsExactly("Training  30%  1:10 left", "Training  60%  0:40 left", "Training  90%  0:10 left");
        assertThat(shown(true, false)).contains("\rTraining [###############               ]  50%  0:50 left");
        assertThat(shown(false, true) + shown(true, true)).isEmpty();
    }
}
