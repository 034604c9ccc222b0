package mlfs.bridge;

import java.util.function.Supplier;

/**
 * Heap that is kept back for reporting that the heap is full. What Python holds is not freed when work fails, and
 * JPype hangs if it has no room to turn the error into Python's.
 */
final class HeapReserve {
    /** A few of the collector's regions, which grow with the heap. */
    private static final int BYTES =
            (int) Math.min(1 << 27, Math.max(1 << 22, Runtime.getRuntime().maxMemory() >> 9));

    private static volatile byte[] kept;

    private HeapReserve() {}

    /** Runs work that may fill the heap. */
    static <T> T around(Supplier<T> work) {
        try {
            if (kept == null) {
                kept = new byte[BYTES];
            }
            return work.get();
        } catch (OutOfMemoryError e) {
            kept = null;
            throw e;
        }
    }
}
