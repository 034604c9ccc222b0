package mlfs.io.table;

import java.util.List;
import mlfs.data.Cells;
import mlfs.data.Feature;
import mlfs.io.source.Dates;

/**
 * One column as its file declares it.
 *
 * @param values a nominal column's values, the declarations of a hierarchical one, or the pattern of ARFF's dates
 */
public record Field(String name, Type type, List<String> values) {
    public enum Type {
        /** ARFF's numbers, which stay numeric even if they are only 0 and 1. */
        NUMERIC,
        /** ARFF's categories, with their values in a declared order. */
        NOMINAL,
        /** ARFF's strings, which are no features unless they are given a kind. */
        STRING,
        DATE,
        RELATIONAL,
        /** Clus's list of a row's labels. */
        HIERARCHICAL,
        /** A CSV column, or any numbers, whose cells decide what it is. */
        UNTYPED,
        BOOLEAN,
        /** Strings of a format that has numbers and nulls too, so that neither 0117 nor NA means anything else. */
        WORDS,
        /** Categories of another format, whose values may show only in the cells. */
        CATEGORY
    }

    public Field(String name, Type type) {
        this(name, type, List.of());
    }

    /** What a column without a name is called. */
    public static String unnamed(int index) {
        return "(column " + (index + 1) + ")";
    }

    /** Whether the cells are always read as numbers or indexes, and mean just what is declared. */
    public boolean isCoded() {
        return type == Type.NUMERIC || type == Type.NOMINAL;
    }

    /** Whether a coded cell is the index of one of the values. */
    public boolean indexesValues() {
        return type == Type.NOMINAL || type == Type.CATEGORY && !values.isEmpty();
    }

    public Feature asFeature() {
        return Feature.nominal(name, values);
    }

    /** A coded cell as a CSV file would hold it. */
    public String spell(double cell) {
        if (Double.isNaN(cell)) {
            return "";
        }
        if (indexesValues()) {
            return values.isEmpty() ? "" : values.get((int) cell);
        }
        return switch (type) {
            case DATE -> Dates.text(cell);
            case BOOLEAN -> Boolean.toString(cell != 0);
            default -> Cells.text(cell);
        };
    }
}
