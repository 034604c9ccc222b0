package mlfs.bridge;

import java.util.function.Consumer;
import mlfs.common.Job;

/** The means to stop one command of the command line, even before it has its job. */
public final class StopSwitch implements Consumer<Job> {
    private Job job;
    private boolean cancelled;

    @Override
    public synchronized void accept(Job started) {
        job = started;
        if (cancelled) {
            job.cancel();
        }
    }

    public synchronized void cancel() {
        cancelled = true;
        if (job != null) {
            job.cancel();
        }
    }
}
