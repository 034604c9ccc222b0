package mlfs.data;

import java.util.Arrays;

/** A column as a key, equal to any other with the same cells. */
public record SameCells(Column column) {
    @Override
    public boolean equals(Object other) {
        return other instanceof SameCells same
                && Arrays.equals(column.rows(), same.column.rows())
                && Arrays.equals(column.values(), same.column.values());
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(column.rows()) + Arrays.hashCode(column.values());
    }
}
