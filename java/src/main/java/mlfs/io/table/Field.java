package mlfs.io.table;

import java.util.List;
import mlfs.data.Feature;

/**
 * One column as its file declares it.
 *
 * @param values a nominal column's values, or the declarations of a hierarchical one
 */
public record Field(String name, Type type, List<String> values) {
    public enum Type {
        NUMERIC,
        NOMINAL,
        STRING,
        DATE,
        RELATIONAL,
        /** Clus's list of a row's labels. */
        HIERARCHICAL,
        /** A CSV column, whose cells decide what it is. */
        UNTYPED
    }

    public Field(String name, Type type) {
        this(name, type, List.of());
    }

    /** What a column without a name is called. */
    public static String unnamed(int index) {
        return "(column " + (index + 1) + ")";
    }

    /** Whether the cells are read as numbers or indexes rather than as text. */
    public boolean isCoded() {
        return type == Type.NUMERIC || type == Type.NOMINAL;
    }

    public Feature asFeature() {
        return Feature.nominal(name, values);
    }
}
