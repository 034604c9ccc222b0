package mlfs.cli;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;

/** The process's standard output. A failed write stops the command, where a {@code PrintWriter} would hide it. */
final class StandardOutput extends OutputStream {
    /** Standard output takes no more. */
    static final class Lost extends RuntimeException {
        private static final long serialVersionUID = 1L;

        private final boolean readerLeft;

        Lost(IOException cause, boolean readerLeft) {
            super("Cannot write to standard output: " + cause.getMessage() + ". The output is incomplete.", cause);
            this.readerLeft = readerLeft;
        }

        boolean readerLeft() {
            return readerLeft;
        }
    }

    private final FileOutputStream out = new FileOutputStream(FileDescriptor.out);
    private boolean lost;

    @Override
    public void write(int value) {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
        if (lost) {
            return;
        }
        try {
            out.write(bytes, offset, length);
        } catch (IOException e) {
            lost = true;
            throw new Lost(e, isPipe());
        }
    }

    /** Java gives no error number, and the message depends on the system. But only a pipe has no position. */
    private boolean isPipe() {
        try {
            out.getChannel().position();
            return false;
        } catch (IOException e) {
            return true;
        }
    }
}
