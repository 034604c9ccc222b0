package mlfs.cli;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import mlfs.common.InputException;
import mlfs.common.Job;

/** {@code java -jar mlfs-weka-cli.jar}. */
public final class Main {
    private static final int BAD_INPUT = 2;
    private static final int FAILED = 1;
    private static final int INTERRUPTED = 130;

    private Main() {}

    public static void main(String[] args) {
        System.getProperties().putIfAbsent("weka.packageManager.offline", "true");
        for (String library : List.of("ARPACK", "BLAS", "LAPACK")) {
            // Otherwise Weka logs warnings about native libraries that nothing here needs.
            System.getProperties()
                    .putIfAbsent("com.github.fommil.netlib." + library, "com.github.fommil.netlib.F2j" + library);
        }
        // Whatever a third-party learner prints must stay out of the results.
        System.setOut(System.err);
        System.exit(run(args, "java -jar mlfs-weka-cli.jar", System.console() != null, job -> {}));
    }

    /**
     * Runs one command as {@code mlfs}, on the process's own streams, and returns its exit code.
     *
     * @param terminal whether standard error can show a progress bar
     * @param started is given the job before the work starts, so that the caller can cancel it
     */
    public static int run(String[] args, boolean terminal, Consumer<Job> started) {
        return run(args, "mlfs", terminal, started);
    }

    /** The same on other streams. */
    public static int run(String[] args, PrintWriter out, PrintWriter err, boolean terminal, Consumer<Job> started) {
        return run(args, "mlfs", out, err, terminal, started);
    }

    private static int run(String[] args, String program, boolean terminal, Consumer<Job> started) {
        PrintWriter out = new PrintWriter(new StandardOutput(), false, StandardCharsets.UTF_8);
        PrintWriter err = new PrintWriter(new FileOutputStream(FileDescriptor.err), true, StandardCharsets.UTF_8);
        return run(args, program, out, err, terminal, started);
    }

    private static int run(
            String[] args, String program, PrintWriter out, PrintWriter err, boolean terminal, Consumer<Job> started) {
        Console console = new Console(err, terminal, List.of(args).contains("--quiet"), System::nanoTime);
        try {
            try {
                Parser.parse(program, args, out).ifPresent(call -> {
                    Job job = new Job(call.options(), console);
                    started.accept(job);
                    call.command().run(call.files(), call.options(), job, new Output(out, call.options(), console));
                });
            } finally {
                console.endProgress();
                out.flush();
            }
            return 0;
        } catch (RuntimeException | VirtualMachineError e) {
            if (e instanceof StandardOutput.Lost lost && lost.readerLeft()) {
                // No message, as with other tools whose reader, such as head, has seen enough.
                return FAILED;
            }
            if (List.of(args).contains("--debug")) {
                e.printStackTrace(err);
            }
            if (isFullHeap(e)) {
                err.println(
                        "error: Java ran out of its " + (Runtime.getRuntime().maxMemory() >> 20) + " MB of heap."
                                + " Give it more (java -Xmx8g -jar ..., or MLFS_HEAP=8g mlfs ...),"
                                + " or use --sample, fewer --threads or a smaller -k.");
                return FAILED;
            }
            err.println("error: " + describe(e));
            return e instanceof InputException ? BAD_INPUT : e instanceof CancellationException ? INTERRUPTED : FAILED;
        } finally {
            err.flush();
        }
    }

    /** Libraries wrap the error, and so does Java when closing a resource runs into it again. */
    private static boolean isFullHeap(Throwable failure) {
        return failure != null && (failure instanceof OutOfMemoryError || isFullHeap(failure.getCause()));
    }

    private static String describe(Throwable failure) {
        if (failure instanceof InputException
                || failure instanceof CancellationException
                || failure instanceof StandardOutput.Lost) {
            return failure.getMessage();
        }
        return failure + ". This is a fault in mlfs-weka; --debug shows where.";
    }
}
