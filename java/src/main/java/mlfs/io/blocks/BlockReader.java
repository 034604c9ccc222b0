package mlfs.io.blocks;

import java.util.List;
import mlfs.common.Job;
import mlfs.data.Feature;
import mlfs.data.InputColumn;
import mlfs.data.Kind;
import mlfs.io.table.Typed;

/** Turns the cells of one kind of column into features. Each has a twin in Python's Tagger. */
public interface BlockReader {
    /**
     * The features of a column, with their cells.
     *
     * @param known in new rows, the features of this column that the model uses; in training, none
     */
    List<Typed> read(InputColumn input, RawColumn cells, List<Feature> known, Job job);

    static BlockReader of(Kind kind) {
        return switch (kind) {
            case NUMBER -> NumberBlock::read;
            case CATEGORY -> CategoryBlock::read;
            case TEXT -> TextBlock::read;
            case DATE -> DateBlock::read;
            case LIST -> ListBlock::read;
            case VECTOR -> VectorBlock::read;
        };
    }
}
