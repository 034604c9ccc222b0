package mlfs.bridge;

import java.util.function.BiFunction;
import java.util.function.Supplier;
import mlfs.common.Job;
import mlfs.common.Options;

/** Work on a thread of its own. Python polls it, and so stays free to hear Ctrl-C and is never called from Java. */
public final class Call {
    private final Job job;
    private final Inbox inbox;
    private Object result;
    private Throwable failure;

    private Call(Job job, Inbox inbox) {
        this.job = job;
        this.inbox = inbox;
    }

    static Call start(String optionsJson, BiFunction<Options, Job, Object> work) {
        Options options = OptionTable.parse(optionsJson);
        Inbox inbox = new Inbox();
        Job job = new Job(options, inbox);
        return start(job, inbox, () -> work.apply(options, job));
    }

    /** {@code inbox} is the job's listener. */
    static Call start(Job job, Inbox inbox, Supplier<Object> work) {
        Call call = new Call(job, inbox);
        inbox.setEnded(false);
        Thread thread = new Thread(() -> call.run(work), "mlfs-call");
        thread.setDaemon(true);
        thread.start();
        return call;
    }

    private void run(Supplier<Object> work) {
        try {
            inbox.adoptThread();
            result = HeapReserve.around(work);
        } catch (RuntimeException | Error e) {
            failure = e;
        } finally {
            inbox.setEnded(true);
        }
    }

    /** Whether the work ended within the given time. A {@link Callback} cuts the wait short. */
    public boolean endsWithin(long milliseconds) throws InterruptedException {
        return inbox.awaitEnd(milliseconds);
    }

    public void cancel() {
        job.cancel();
        inbox.abandon();
    }

    public Inbox inbox() {
        return inbox;
    }

    /** What the ended work gave or threw. */
    public Object result() {
        if (failure instanceof Error error) {
            throw error;
        }
        if (failure instanceof RuntimeException exception) {
            throw exception;
        }
        return result;
    }
}
