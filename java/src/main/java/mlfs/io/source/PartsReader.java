package mlfs.io.source;

import java.io.Reader;
import java.util.function.Supplier;

/** Reads a text that comes in parts, of which the last is empty. */
final class PartsReader extends Reader {
    private final Supplier<String> parts;
    private String part = "";
    private int used;

    PartsReader(Supplier<String> parts) {
        this.parts = parts;
    }

    @Override
    public int read(char[] into, int offset, int length) {
        if (used == part.length()) {
            part = parts.get();
            used = 0;
        }
        int count = Math.min(length, part.length() - used);
        part.getChars(used, used + count, into, offset);
        used += count;
        return part.isEmpty() ? -1 : count;
    }

    @Override
    public void close() {
        // The parts belong to the caller.
    }
}
