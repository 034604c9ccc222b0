package mlfs.bridge;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import mlfs.common.Job;

/** Holds a job's notices, progress and callbacks until Python asks for them. */
public final class Inbox implements Job.Listener {
    /** The stage that is running. A {@code total} of 0 is unknown. */
    public record Progress(String stage, long done, long total) {}

    /** A fitted model knows no job, so it finds the call through the thread, which the job's workers inherit. */
    private static final InheritableThreadLocal<Inbox> RUNNING = new InheritableThreadLocal<>();

    private final List<String> notices = new ArrayList<>();
    private final Deque<Callback> callbacks = new ArrayDeque<>();
    private volatile Progress latest;
    private boolean ended;
    private boolean abandoned;

    Inbox() {}

    static Inbox ofRunningCall() {
        return RUNNING.get();
    }

    /** Makes this the inbox of the calling thread, and of the threads that it starts. */
    void adoptThread() {
        RUNNING.set(this);
    }

    @Override
    public synchronized void notice(String message) {
        notices.add(message);
    }

    @Override
    public void progress(String stage, long done, long total) {
        latest = new Progress(stage, done, total);
    }

    /** Null until the work begins a stage. */
    public Progress latest() {
        return latest;
    }

    /** The notices since this was last called. */
    public synchronized String[] takeNotices() {
        String[] taken = notices.toArray(String[]::new);
        notices.clear();
        return taken;
    }

    synchronized void post(Callback callback) {
        callbacks.add(callback);
        if (abandoned) {
            abandon();
        }
        notifyAll();
    }

    /** The oldest callback without an answer, or null. */
    public synchronized Callback nextCallback() {
        callbacks.removeIf(callback -> callback.answer().isDone());
        return callbacks.peek();
    }

    /** Waits for the end of the work or for a callback, and says whether the work has ended. */
    synchronized boolean awaitEnd(long milliseconds) throws InterruptedException {
        if (!ended && nextCallback() == null) {
            wait(milliseconds);
        }
        return ended;
    }

    synchronized void setEnded(boolean hasEnded) {
        ended = hasEnded;
        notifyAll();
    }

    /** Python has left, so no callback will be answered. */
    synchronized void abandon() {
        abandoned = true;
        callbacks.forEach(callback -> callback.answer().cancel(false));
        callbacks.clear();
    }
}
