package mlfs.io.table;

import java.util.BitSet;

/**
 * The columns that a reader must give. It may leave out the others.
 *
 * @param asText those whose text is wanted. Where a field is coded, its codes come as well.
 * @param inAnyForm those that may come as numbers, vectors or text, whichever is least work
 */
public record Wanted(BitSet asText, BitSet inAnyForm) {
    public Wanted() {
        this(new BitSet(), new BitSet());
    }

    public BitSet all() {
        BitSet all = (BitSet) asText.clone();
        all.or(inAnyForm);
        return all;
    }
}
