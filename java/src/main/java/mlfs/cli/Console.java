package mlfs.cli;

import java.io.PrintWriter;
import java.util.Locale;
import java.util.function.LongSupplier;
import mlfs.common.Job;

/** Shows notices and progress on standard error: a bar on a terminal, and elsewhere a line now and then. */
final class Console implements Job.Listener {
    private static final int BAR_WIDTH = 30;
    private static final long REDRAW_NANOS = 200_000_000;
    private static final long LOG_NANOS = 30_000_000_000L;

    private final PrintWriter err;
    private final boolean terminal;
    private final boolean quiet;
    private final LongSupplier nanoTime;
    private long stageStart;
    private long lastShown;
    private int drawnWidth;

    Console(PrintWriter err, boolean terminal, boolean quiet, LongSupplier nanoTime) {
        this.err = err;
        this.terminal = terminal;
        this.quiet = quiet;
        this.nanoTime = nanoTime;
        stageStart = nanoTime.getAsLong();
        lastShown = stageStart;
    }

    @Override
    public synchronized void notice(String message) {
        if (!quiet) {
            endProgress();
            err.println("note: " + message);
            err.flush();
        }
    }

    @Override
    public synchronized void progress(String stage, long done, long total) {
        long now = nanoTime.getAsLong();
        stageStart = done == 0 ? now : stageStart;
        boolean due = terminal ? done == 0 || now - lastShown >= REDRAW_NANOS : now - lastShown >= LOG_NANOS;
        if (quiet || !due) {
            return;
        }
        lastShown = now;
        String line = total > 0 && done > 0
                ? stage + " " + advance(Math.min(1, (double) done / total), now - stageStart)
                : stage + "...";
        if (terminal) {
            err.print("\r" + line + " ".repeat(Math.max(0, drawnWidth - line.length())));
            drawnWidth = Math.max(drawnWidth, line.length());
        } else {
            err.println(line);
        }
        err.flush();
    }

    private String advance(double share, long nanoseconds) {
        int filled = (int) (share * BAR_WIDTH);
        long secondsLeft = Math.round(nanoseconds / 1e9 * (1 - share) / share);
        return String.format(
                Locale.ROOT,
                "%s%3.0f%%  %d:%02d left",
                terminal ? "[" + "#".repeat(filled) + " ".repeat(BAR_WIDTH - filled) + "] " : "",
                100 * share,
                secondsLeft / 60,
                secondsLeft % 60);
    }

    /** Wipes the bar, so that other text can follow. */
    synchronized void endProgress() {
        if (drawnWidth > 0) {
            err.print("\r" + " ".repeat(drawnWidth) + "\r");
            err.flush();
            drawnWidth = 0;
        }
    }
}
