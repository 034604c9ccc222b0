package mlfs.io.arff;

import java.text.ParseException;
import java.text.SimpleDateFormat;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TimeZone;
import mlfs.common.InputException;
import mlfs.common.Job;
import mlfs.common.Spelling;
import mlfs.data.Column;
import mlfs.io.arff.ArffTokens.Kind;
import mlfs.io.source.ChunkSize;
import mlfs.io.source.Dates;
import mlfs.io.source.Decimal;
import mlfs.io.source.Lines;
import mlfs.io.source.RowOrigins;
import mlfs.io.source.TextFile;
import mlfs.io.source.Wording;
import mlfs.io.table.ColumnBuilders;
import mlfs.io.table.DecimalMark;
import mlfs.io.table.Field;
import mlfs.io.table.Field.Type;
import mlfs.io.table.RawTable;
import mlfs.io.table.TableHeader;
import mlfs.io.table.TableReader;
import mlfs.io.table.TextColumn;
import mlfs.io.table.Wanted;

/** Reads dense and sparse ARFF rows straight into columns. The tests hold it to Weka's reader. */
public final class ArffReader implements TableReader {
    private static final List<String> ZERO_ONE = List.of("0", "1");

    private final ArffTokens tokens;
    private final Lines lines;
    private final TableHeader header;
    private final Field[] fields;
    private final Map<Integer, Map<String, Integer>> valueIndexes = new HashMap<>();

    /** The index that sparse rows give the first attribute. */
    private final int firstIndex;

    private long rowsBefore;
    private boolean hadSparseRows;

    private ColumnBuilders coded;
    private TextColumn[] texts;
    /** For each date that is wanted as one, its pattern. */
    private SimpleDateFormat[] dates;

    /** The fields in which 0 and 1 mean just that, and whose text is not wanted. */
    private boolean[] plain;

    private RowOrigins places;
    private int row;

    public ArffReader(TextFile file, Job job) {
        lines = new Lines(file);
        tokens = new ArffTokens(lines);
        header = ArffHeader.read(tokens, file.path(), job);
        fields = header.fields().toArray(Field[]::new);
        firstIndex = SparseNumbering.first(header, lines, job);
    }

    @Override
    public TableHeader header() {
        return header;
    }

    @Override
    public RawTable read(Wanted wanted, ChunkSize chunk) {
        BitSet asText = (BitSet) wanted.asText().clone();
        dates = new SimpleDateFormat[fields.length];
        wanted.inAnyForm().stream().filter(index -> !fields[index].isCoded()).forEach(index -> {
            if (fields[index].type() == Type.DATE) {
                dates[index] = dateFormat(fields[index]);
            } else {
                asText.set(index);
            }
        });
        coded = new ColumnBuilders(fields.length);
        texts = new TextColumn[fields.length];
        asText.stream().forEach(index -> texts[index] = new TextColumn(omitted(fields[index])));
        plain = new boolean[fields.length];
        for (int index = 0; index < fields.length; index++) {
            Field field = fields[index];
            plain[index] = !asText.get(index)
                    && (field.type() == Type.NUMERIC
                            || field.type() == Type.NOMINAL && field.values().equals(ZERO_ONE));
        }
        places = new RowOrigins(header.file(), rowsBefore);
        double[] weights = null;
        for (long read = 0;
                chunk.hasRoom(places.rowCount(), read) && tokens.nextOnAnyLine();
                read += lines.end - lines.start) {
            row = places.add(lines.number());
            if (tokens.kind == Kind.OPEN) {
                hadSparseRows = true;
                sparseRow();
            } else {
                denseRow();
            }
            if (tokens.next() != Kind.END) {
                weights = reaching(weights, row + 1);
                weights[row] = weight();
            }
        }
        int rowCount = places.rowCount();
        rowsBefore += rowCount;
        Column[] columns = new Column[fields.length];
        Arrays.setAll(columns, index -> fields[index].isCoded() || dates[index] != null ? coded.build(index) : null);
        coded = null;
        asText.stream().forEach(index -> texts[index].finish(rowCount));
        weights = weights == null ? null : Arrays.copyOf(reaching(weights, rowCount), rowCount);
        return new RawTable(
                header.fields(),
                rowCount,
                columns,
                texts,
                new Column[fields.length][],
                weights,
                places,
                new DecimalMark(false));
    }

    @Override
    public boolean hadSparseRows() {
        return hadSparseRows;
    }

    private static String omitted(Field field) {
        if (field.type() == Type.NOMINAL && !field.values().isEmpty()) {
            return field.values().get(0);
        }
        return field.type() == Type.NUMERIC ? "0" : "";
    }

    private static double[] reaching(double[] weights, int rowCount) {
        int known = weights == null ? 0 : weights.length;
        if (known >= rowCount) {
            return weights;
        }
        double[] longer = Arrays.copyOf(weights == null ? new double[0] : weights, rowCount + rowCount / 2);
        Arrays.fill(longer, known, longer.length, 1);
        return longer;
    }

    private void denseRow() {
        for (int index = 0; index < fields.length; index++) {
            if (index > 0 && tokens.next() == Kind.END) {
                throw error("the row has " + Wording.count(index, "value") + ", but the header declares "
                        + fields.length + " attributes. Complete it, with ? for an unknown value.");
            }
            cell(index);
        }
    }

    private void sparseRow() {
        for (int previous = plainOnes(-1); tokens.next() != Kind.CLOSE; previous = plainOnes(previous)) {
            int from = tokens.from < tokens.to && lines.chars[tokens.from] == '+' ? tokens.from + 1 : tokens.from;
            int index = Decimal.index(lines.chars, from, tokens.to) - firstIndex;
            if (index <= previous || index >= fields.length) {
                throw badIndex(index, previous);
            }
            previous = index;
            tokens.next();
            cell(index);
        }
    }

    /** Takes a run of cells such as "12 1," in one loop, as most sparse data is. Returns the last index taken. */
    private int plainOnes(int before) {
        char[] chars = lines.chars;
        int last = lines.end - 3;
        int previous = before;
        for (int at = tokens.at; ; at += 2) {
            tokens.at = at;
            while (at < last && (chars[at] == ',' || chars[at] == ' ')) {
                at++;
            }
            int start = at;
            int index = 0;
            for (; at < last && chars[at] >= '0' && chars[at] <= '9' && index <= plain.length; at++) {
                index = 10 * index + chars[at] - '0';
            }
            index -= firstIndex;
            boolean isOne = at > start && chars[at] == ' ' && chars[at + 1] == '1';
            if (!isOne || chars[at + 2] != ',' && chars[at + 2] != '}') {
                return previous;
            }
            if (index <= previous || index >= plain.length || !plain[index]) {
                return previous;
            }
            coded.addOne(index, row);
            previous = index;
        }
    }

    private InputException badIndex(int index, int previous) {
        if (index + firstIndex < 0) {
            return error("expected an attribute's index or a closing }, but found " + tokens.shown()
                    + ". Write a sparse row as {0 1,5 2.5}.");
        }
        if (index >= 0 && index <= previous) {
            return error("index " + (index + firstIndex) + " comes after " + (previous + firstIndex)
                    + ". List a row's indexes once, rising.");
        }
        return error("index " + tokens.shown() + " is " + (index < 0 ? "before the first" : "beyond the last")
                + " attribute. Indexes run from " + firstIndex + " to " + (fields.length - 1 + firstIndex) + "."
                + (index == fields.length && firstIndex == 0
                        ? " Counting from 1 is Clus's way, and is read where all rows of a hierarchical file follow it."
                        : ""));
    }

    private void cell(int index) {
        if (texts[index] != null) {
            texts[index].put(row, tokens.text());
        }
        if (tokens.to - tokens.from == 1 && plain[index] && (lines.chars[tokens.from] | 1) == '1') {
            coded.add(index, row, lines.chars[tokens.from] - '0');
            return;
        }
        if (!tokens.isText()) {
            throw error("expected a value of " + Wording.quoted(fields[index].name()) + ", but found " + tokens.shown()
                    + ". Complete the row, with ? for an unknown value.");
        }
        if (fields[index].isCoded()) {
            coded.add(index, row, tokens.isMissing() ? Double.NaN : value(index));
        } else if (dates[index] != null) {
            coded.add(index, row, tokens.isMissing() ? Double.NaN : days(index));
        }
    }

    private SimpleDateFormat dateFormat(Field field) {
        try {
            SimpleDateFormat format = new SimpleDateFormat(field.values().get(0), Locale.ENGLISH);
            format.setTimeZone(TimeZone.getTimeZone("UTC"));
            format.setLenient(false);
            return format;
        } catch (IllegalArgumentException e) {
            throw new InputException(
                    header.file() + ": " + Wording.quoted(field.name()) + " declares the dates "
                            + Wording.names(field.values()) + ", which is no pattern. Write it as yyyy-MM-dd.",
                    e);
        }
    }

    private double days(int index) {
        try {
            return Dates.ofMicros(dates[index].parse(tokens.text()).getTime() * 1000);
        } catch (ParseException e) {
            throw error(Wording.quoted(fields[index].name()) + " has the value " + tokens.shown()
                    + ", which is no date of the form " + dates[index].toPattern()
                    + ". Correct it, or write ? for an unknown value.");
        }
    }

    private double value(int index) {
        Field field = fields[index];
        if (field.type() == Type.NUMERIC) {
            double number = Decimal.parse(lines.chars, tokens.from, tokens.to);
            return Double.isFinite(number) ? number : unusualNumber(Wording.quoted(field.name()));
        }
        Integer found =
                valueIndexes.computeIfAbsent(index, key -> indexes(field)).get(tokens.text());
        if (found == null) {
            throw error(Wording.quoted(field.name()) + " has the value " + tokens.shown() + ", but declares only "
                    + Wording.names(field.values()) + ". Correct the cell or the declaration."
                    + (field.values().equals(ZERO_ONE) ? "" : Spelling.suggestion(tokens.text(), field.values())));
        }
        return found;
    }

    private static Map<String, Integer> indexes(Field field) {
        Map<String, Integer> indexes = new HashMap<>();
        field.values().forEach(value -> indexes.put(value, indexes.size()));
        return indexes;
    }

    /** Weka takes all that Java does, such as NaN and 1.5f. */
    private double unusualNumber(String what) {
        String fault = what + " must be a finite number, but is " + tokens.shown() + ". Correct it.";
        try {
            double number = Double.parseDouble(tokens.text());
            if (Double.isInfinite(number)) {
                throw error(fault);
            }
            return number;
        } catch (NumberFormatException e) {
            throw error(fault + " An unknown value is written ?.");
        }
    }

    private double weight() {
        if (tokens.kind != Kind.OPEN) {
            throw error("the row goes on with " + tokens.shown() + " after its last attribute. Remove the extra"
                    + " values, use decimal points, and put values with spaces or commas in quotes.");
        }
        tokens.next();
        double weight = unusualNumber("the row's weight");
        if (!(weight >= 0) || tokens.next() != Kind.CLOSE || tokens.next() != Kind.END) {
            throw error("a row's weight is one number, not below 0, in braces at the end of the line. Correct it.");
        }
        return weight;
    }

    private InputException error(String fault) {
        return new InputException(places.apply(row) + ": " + fault);
    }
}
