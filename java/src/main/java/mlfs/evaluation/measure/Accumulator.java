package mlfs.evaluation.measure;

/** What a measure remembers of the rows that it has seen. Its size must not grow with rows times labels. */
public interface Accumulator {
    void add(TestRow row);
}
