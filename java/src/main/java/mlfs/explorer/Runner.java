package mlfs.explorer;

import java.awt.Component;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Stream;
import javax.swing.SwingUtilities;
import javax.swing.Timer;
import mlfs.common.InputException;
import mlfs.common.Job;
import mlfs.common.Options;
import mlfs.explorer.widget.Dialogs;
import weka.gui.Logger;
import weka.gui.SysErrLog;
import weka.gui.TaskLogger;

/** Runs one piece of work at a time off the event thread, with its progress in Weka's status bar. */
public final class Runner {
    private static final int STATUS_MILLISECONDS = 150;

    private final Component parent;
    private final Runnable onChange;
    private final Timer status = new Timer(STATUS_MILLISECONDS, event -> showProgress());
    private final ThreadGroup threads = new ThreadGroup("mlfs");
    private Logger log = new SysErrLog();
    private Task current;

    private static final class Task implements Job.Listener {
        private final String title;
        private final Job job;
        private final List<String> notices = new CopyOnWriteArrayList<>();
        private volatile String progress = "";

        Task(String title, Options options) {
            this.title = title;
            job = new Job(options, this);
        }

        @Override
        public void notice(String message) {
            notices.add(message);
        }

        @Override
        public void progress(String stage, long done, long total) {
            progress = " " + stage + (total == 0 ? "" : ": " + Math.min(100, 100 * done / total) + "%");
        }
    }

    /** {@code onChange} is told whenever {@link #isBusy} changes. */
    Runner(Component parent, Runnable onChange) {
        this.parent = parent;
        this.onChange = onChange;
        // As in Weka's other tabs, the window comes first.
        threads.setMaxPriority(Thread.MIN_PRIORITY);
    }

    void setLog(Logger newLog) {
        log = newLog;
    }

    public boolean isBusy() {
        return current != null;
    }

    /** {@code done} gets the result and the job's notices on the event thread, unless the work fails or is stopped. */
    public <T> void start(String title, Options options, Function<Job, T> work, BiConsumer<T, List<String>> done) {
        if (isBusy()) {
            Dialogs.error(parent, title, "The tab is busy. Wait for it, or press Stop, and try again.");
            return;
        }
        Task task = new Task(title, options);
        current = task;
        if (log instanceof TaskLogger bird) {
            bird.taskStarted();
        }
        showProgress();
        status.start();
        WekaInternals.pauseMemoryMonitors();
        Thread thread = new Thread(threads, () -> run(task, work, done), "mlfs-task");
        thread.setDaemon(true);
        thread.start();
        onChange.run();
    }

    private <T> void run(Task task, Function<Job, T> work, BiConsumer<T, List<String>> done) {
        try {
            T result = work.apply(task.job);
            finish(task, "OK", () -> done.accept(result, List.copyOf(task.notices)));
        } catch (RuntimeException | Error failure) {
            finish(task, task.title + " failed", () -> report(task.title + " failed", failure));
        } finally {
            // A stopped learner may ignore its interrupt, and hold its memory until its fit ends.
            while (hasWorkers()) {
                LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(STATUS_MILLISECONDS));
            }
            WekaInternals.resumeMemoryMonitors();
        }
    }

    private boolean hasWorkers() {
        Thread[] alive = new Thread[threads.activeCount() + 1];
        return Stream.of(alive).limit(threads.enumerate(alive)).anyMatch(thread -> thread.getName()
                .equals("mlfs-worker"));
    }

    private void finish(Task task, String message, Runnable outcome) {
        SwingUtilities.invokeLater(() -> {
            if (current == task) {
                task.notices.forEach(log::logMessage);
                end(message);
                outcome.run();
                onChange.run();
            }
        });
    }

    /** Returns control at once. Whatever the work still yields is dropped. */
    void stop() {
        if (isBusy()) {
            current.job.cancel();
            end("Stopped");
            onChange.run();
        }
    }

    private void end(String message) {
        current = null;
        status.stop();
        log.statusMessage(message);
        if (log instanceof TaskLogger bird) {
            bird.taskFinished();
        }
    }

    private void showProgress() {
        if (isBusy()) {
            log.statusMessage(current.title + "..." + current.progress);
        }
    }

    /** Does something brief on the event thread, and shows a dialog if the input does not allow it. */
    public void attempt(String title, Runnable action) {
        try {
            action.run();
        } catch (InputException e) {
            report(title, e);
        }
    }

    /** The message must not start with a user's text, which the status bar would take for markup. */
    public void say(String message) {
        log.statusMessage(message);
        log.logMessage(message);
    }

    private void report(String title, Throwable failure) {
        String advice = FailureText.on(failure);
        log.logMessage(title + ": " + advice);
        if (!(failure instanceof InputException)) {
            StringWriter trace = new StringWriter();
            failure.printStackTrace(new PrintWriter(trace));
            log.logMessage(trace.toString());
        }
        onChange.run();
        Dialogs.error(parent, title, advice);
    }
}
