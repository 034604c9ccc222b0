package mlfs.common;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** One piece of running work: its threads, where its notices and progress go, and the means to stop it. */
public final class Job {
    public static final Option<Integer> THREADS = Option.integer(
            "threads", "N", null, 1, "Threads to use (default: all cores). Results do not depend on it.");

    private static final long CANCEL_POLL_MILLISECONDS = 50;

    /** Called from any of the job's threads. */
    public interface Listener {
        default void notice(String message) {}

        /** A {@code total} of 0 means that it is unknown. */
        default void progress(String stage, long done, long total) {}
    }

    private final int threads;
    private final Listener listener;
    private final Set<String> noticed = ConcurrentHashMap.newKeySet();
    private final AtomicLong done = new AtomicLong();
    private final ThreadLocal<Boolean> onWorker = ThreadLocal.withInitial(() -> false);
    private volatile String stage = "";
    private volatile long total;
    private volatile boolean cancelled;
    private boolean inline;

    public Job(Options options, Listener listener) {
        this.threads = options.has(THREADS)
                ? options.get(THREADS)
                : Runtime.getRuntime().availableProcessors();
        this.listener = listener;
    }

    /** A job on all cores that tells nobody anything. */
    public static Job silent() {
        return new Job(Options.DEFAULTS, new Listener() {});
    }

    /** A job for small pieces of work, which would cost less than starting a thread for them. */
    public static Job onCallingThread(Listener listener) {
        Job job = new Job(Options.DEFAULTS.with(THREADS, 1), listener);
        job.inline = true;
        return job;
    }

    public int threads() {
        return threads;
    }

    /** Tells the user something, once however often it comes up. */
    public void notice(String message) {
        if (noticed.add(message)) {
            listener.notice(message);
        }
    }

    public void begin(String newStage, long steps) {
        stage = newStage;
        total = steps;
        done.set(0);
        listener.progress(newStage, 0, steps);
    }

    public void advance(long steps) {
        checkCancelled();
        listener.progress(stage, done.addAndGet(steps), total);
    }

    /** Makes the work throw {@link CancellationException} soon. Any thread may call this. */
    public void cancel() {
        cancelled = true;
    }

    public void checkCancelled() {
        if (cancelled || Thread.currentThread().isInterrupted()) {
            throw new CancellationException("Stopped.");
        }
    }

    /** The results of {@code task} for 0 to {@code count - 1}, in that order. */
    public <T> List<T> map(int count, IntFunction<T> task) {
        List<T> results = new ArrayList<>(Collections.nCopies(count, null));
        forEach(count, index -> results.set(index, task.apply(index)));
        return results;
    }

    /** As {@link #forEach}, for tasks so small that {@code run} of them are worth one turn on a thread. */
    public void forEachRun(int count, int run, IntConsumer task) {
        if (count <= run) {
            IntStream.range(0, count).forEach(task);
            return;
        }
        forEach((count - 1) / run + 1, turn -> {
            for (int index = turn * run, end = index + Math.min(run, count - index); index < end; index++) {
                task.accept(index);
            }
        });
    }

    /** Runs {@code task} for 0 to {@code count - 1} on the job's threads. A nested call stays on its thread. */
    public void forEach(int count, IntConsumer task) {
        if (inline || onWorker.get()) {
            for (int index = 0; index < count; index++) {
                checkCancelled();
                task.accept(index);
            }
            return;
        }
        // The caller only waits, even with one thread, so it can return while a learner ignores its interrupt.
        AtomicInteger next = new AtomicInteger();
        AtomicReference<Throwable> failure = new AtomicReference<>();
        List<Thread> workers = new ArrayList<>();
        for (int i = 0; i < Math.min(threads, count); i++) {
            Thread worker = new Thread(() -> work(count, task, next, failure), "mlfs-worker");
            worker.setDaemon(true);
            workers.add(worker);
        }
        try {
            workers.forEach(Thread::start);
            awaitAll(workers);
        } finally {
            workers.forEach(Thread::interrupt);
        }
        if (failure.get() instanceof Error error) {
            throw error;
        }
        if (failure.get() instanceof RuntimeException exception) {
            throw exception;
        }
    }

    private void work(int count, IntConsumer task, AtomicInteger next, AtomicReference<Throwable> failure) {
        onWorker.set(true);
        try {
            for (int index = next.getAndIncrement(); index < count; index = next.getAndIncrement()) {
                checkCancelled();
                task.accept(index);
            }
        } catch (RuntimeException | Error e) {
            next.set(count);
            failure.compareAndSet(null, e);
        }
    }

    private void awaitAll(List<Thread> workers) {
        try {
            for (Thread worker : workers) {
                while (worker.isAlive()) {
                    checkCancelled();
                    worker.join(CANCEL_POLL_MILLISECONDS);
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        checkCancelled();
    }
}
