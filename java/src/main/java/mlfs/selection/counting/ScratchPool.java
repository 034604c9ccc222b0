package mlfs.selection.counting;

import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.function.Function;
import java.util.function.Supplier;

/** Scratch space that threads borrow, so that it is made once for each of them and not once for each label. */
public final class ScratchPool<T> {
    private final Supplier<T> make;
    private final Deque<T> idle = new ConcurrentLinkedDeque<>();

    public ScratchPool(Supplier<T> make) {
        this.make = make;
    }

    /** What a failed piece of work leaves behind is not used again. */
    public <R> R with(Function<T, R> work) {
        T borrowed = idle.poll();
        borrowed = borrowed == null ? make.get() : borrowed;
        R result = work.apply(borrowed);
        idle.push(borrowed);
        return result;
    }
}
