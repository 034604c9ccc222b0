package mlfs.io.source;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import mlfs.common.Job;

/** Advances a job by one for every so many bytes that are read in blocks. */
final class ProgressStream extends FilterInputStream {
    private final int bytesPerStep;
    private final Job job;
    private int unreported;

    ProgressStream(InputStream in, int bytesPerStep, Job job) {
        super(in);
        this.bytesPerStep = bytesPerStep;
        this.job = job;
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
        int count = in.read(into, offset, length);
        unreported += Math.max(count, 0);
        if (unreported >= bytesPerStep) {
            job.advance(unreported / bytesPerStep);
            unreported %= bytesPerStep;
        }
        return count;
    }
}
