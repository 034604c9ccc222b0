package mlfs.io.assembly;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import mlfs.common.InputException;
import mlfs.common.Job;
import mlfs.common.Options;
import mlfs.data.Column;
import mlfs.data.Dataset;
import mlfs.data.Feature;
import mlfs.data.Ids;
import mlfs.data.InputColumn;
import mlfs.data.Kind;
import mlfs.data.Schema;
import mlfs.io.assembly.ColumnNotices.Reason;
import mlfs.io.blocks.BlockReader;
import mlfs.io.blocks.Kinds;
import mlfs.io.blocks.RawColumn;
import mlfs.io.source.InputLimit;
import mlfs.io.source.Wording;
import mlfs.io.table.Field;
import mlfs.io.table.RawTable;
import mlfs.io.table.TableHeader;
import mlfs.io.table.Typed;

/** Gives each column of a table to train on its kind, and makes a dataset of their features. */
final class TrainingTable {
    private static final int WORDS_OF_A_SENTENCE = 4;

    private final LabelledTable labelled;
    private final RawTable table;
    private final ColumnRoles roles;
    private final Options options;
    private final Job job;
    private final ColumnNotices notices;
    private final List<Feature> features = new ArrayList<>();
    private final List<Column> columns = new ArrayList<>();
    private final Map<String, List<String>> asides = new LinkedHashMap<>();
    private final int matrixWidth;
    /** Whether no option could name the texts, as for a data frame that is given as X. */
    private final boolean findsTexts;

    /** See {@link TableReader#matrixWidth}. */
    TrainingTable(LabelledTable labelled, ColumnRoles roles, int matrixWidth, Options options, Job job) {
        this.labelled = labelled;
        this.table = labelled.table();
        this.roles = roles;
        this.matrixWidth = matrixWidth;
        this.options = options;
        this.job = job;
        notices = new ColumnNotices(job);
        findsTexts = roles.labelColumns.isEmpty();
    }

    /** {@code survey} is told of each column, unless it is null. */
    Dataset dataset(String name, Consumer<ColumnSummary> survey) {
        roles.asides.forEach((typed, index) -> asides.put(typed, table.text(index)));
        for (int index = 0; index < table.fields().size(); index++) {
            job.checkCancelled();
            RawColumn column = new RawColumn(table, index, options);
            List<Typed> made = roles.text.get(index)
                    ? read(column, Kind.TEXT)
                    : roles.features.get(index) ? ofFeature(column) : List.of();
            add(made, column);
            if (survey != null) {
                survey.accept(summary(column, made));
            }
            table.forget(index);
        }
        table.decimalMark().warnIfInDoubt(job);
        Schema schema = new Schema(features, labelled.hierarchy());
        Dataset data = new Dataset(name, schema, table.rowCount(), columns, labelled.labels(), table.weights(), asides);
        notices.tellWhatIsLeftOut();
        if (!findsTexts) {
            notices.warnOfDoubts(data);
        }
        return data;
    }

    private List<Typed> read(RawColumn column, Kind kind) {
        InputColumn input =
                kind == Kind.NUMBER && matrixWidth > 0 ? column.as(kind).withWidth(matrixWidth) : column.as(kind);
        if (kind == Kind.TEXT) {
            asides.put(column.name(), table.text(column.index()));
        }
        return BlockReader.of(kind).read(input, column, List.of(), job);
    }

    private List<Typed> ofFeature(RawColumn column) {
        int index = column.index();
        if (roles.kinds.containsKey(index)) {
            return read(column, roles.kinds.get(index));
        }
        if (column.field().type() == Field.Type.STRING) {
            return leftOut(column, Reason.STRING);
        }
        if (column.name().equals(Field.unnamed(index))) {
            if (!table.text(index).stream().allMatch(String::isEmpty)) {
                job.notice("Column " + (index + 1) + " has no name and is left out. Name it to make it a feature.");
            }
            roles.leaveOut(index, "no name");
            return List.of();
        }
        Optional<Kind> kind = Kinds.of(column, job);
        if (kind.isEmpty()) {
            return leftOut(column, Reason.NESTED);
        }
        List<Typed> made = read(column, kind.get());
        return kind.get() == Kind.CATEGORY
                ? unlessUnique(column, made.get(0))
                : kind.get() == Kind.NUMBER ? unlessNumbering(column, made.get(0)) : made;
    }

    private List<Typed> unlessUnique(RawColumn column, Typed made) {
        Field.Type type = column.field().type();
        boolean declared = type == Field.Type.NOMINAL || type == Field.Type.CATEGORY;
        boolean unique = Ids.isMostlyUnique(made.feature(), made.cells(), table.rowCount(), declared);
        List<String> values = made.feature().values();
        int fewestWords = unique ? 2 : WORDS_OF_A_SENTENCE;
        if (findsTexts
                && !declared
                && 2
                                * values.stream()
                                        .filter(value -> words(value) >= fewestWords)
                                        .count()
                        > values.size()) {
            return read(column, Kind.TEXT);
        }
        if (unique) {
            return leftOut(column, Reason.UNIQUE);
        }
        notices.kept(made, table.rowCount());
        return List.of(made);
    }

    /** Roughly: in a script without letter case, which often has no spaces either, four letters count as a word. */
    private static long words(String cell) {
        return Math.max(
                1 + cell.chars().filter(c -> c == ' ').count(),
                cell.codePoints()
                                .filter(c -> Character.getType(c) == Character.OTHER_LETTER)
                                .count()
                        / 4);
    }

    /** A table's only feature is hardly its id, unless it is called so. */
    private List<Typed> unlessNumbering(RawColumn column, Typed made) {
        if (Ids.numbersTheRows(column.name(), made.cells(), table.rowCount())
                && (Ids.isNamedAsOne(column.name()) || roles.features.cardinality() + roles.text.cardinality() > 1)) {
            return leftOut(column, Reason.NUMBERING);
        }
        notices.kept(made, table.rowCount());
        return List.of(made);
    }

    private List<Typed> leftOut(RawColumn column, Reason reason) {
        notices.leftOut(column.name(), reason);
        roles.leaveOut(column.index(), reason.toString());
        return List.of();
    }

    private void add(List<Typed> made, RawColumn column) {
        if (made.size() > 1 || made.size() == 1 && !made.get(0).feature().kind().isOneFeature()) {
            String place = roles.header.file() + ", the "
                    + (made.get(0).feature().isWord() ? "words" : "features") + " of " + Wording.quoted(column.name());
            InputLimit.TEXT_FEATURES.check((long) features.size() + made.size(), place);
            for (Typed own : made) {
                int namesake = roles.header.exactly(own.feature().name());
                if (namesake != TableHeader.ABSENT && roles.features.get(namesake)) {
                    throw new InputException(place + ": one would be named like the column "
                            + Wording.quoted(own.feature().name())
                            + ". Rename that column, or leave it out with --ignore.");
                }
            }
        }
        for (Typed own : made) {
            features.add(own.feature());
            columns.add(own.cells());
        }
    }

    private ColumnSummary summary(RawColumn column, List<Typed> made) {
        int index = column.index();
        if (roles.labelColumns.get(index)) {
            return ColumnSummary.of(column, ColumnSummary.LABELS, null, made, null);
        }
        Kind kind = !made.isEmpty()
                ? made.get(0).feature().kind()
                : roles.text.get(index)
                        ? Kind.TEXT
                        : Kinds.of(column, Job.silent()).orElse(null);
        return roles.text.get(index) || roles.features.get(index)
                ? ColumnSummary.of(column, ColumnSummary.FEATURE, kind, made, null)
                : ColumnSummary.of(column, ColumnSummary.LEFT_OUT, kind, made, roles.leftOut.get(index));
    }
}
