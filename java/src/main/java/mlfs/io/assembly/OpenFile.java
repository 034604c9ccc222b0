package mlfs.io.assembly;

import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import mlfs.common.InputException;
import mlfs.common.Job;
import mlfs.common.Option;
import mlfs.common.Options;
import mlfs.io.ReadOptions;
import mlfs.io.arff.ArffReader;
import mlfs.io.csv.CsvReader;
import mlfs.io.lines.FastTextReader;
import mlfs.io.lines.JsonLinesReader;
import mlfs.io.lines.PlainTextReader;
import mlfs.io.source.TextFile;
import mlfs.io.table.Expected;
import mlfs.io.table.TableReader;

/**
 * A data file whose format is known.
 *
 * @param text the characters; null for a file that a {@link TableConverter} has read
 * @param table the rows, open just past the header; null for LIBSVM, which has no named columns
 */
public record OpenFile(FileFormat format, TextFile text, TableReader table) implements AutoCloseable {
    private static final Set<String> CONVERTED =
            Set.of("xlsx", "xlsm", "xls", "ods", "parquet", "pq", "feather", "mat");

    private static volatile TableConverter converter;

    public static void useConverter(TableConverter given) {
        converter = given;
    }

    /** Refuses a file that is absent, or whose name shows that it cannot be read as data, and says what to do. */
    public static void checkReadable(Path file) {
        TextFile.checkExists(file);
        String extension = TextFile.extension(file);
        String fix =
                switch (extension) {
                    case "nt", "ttl", "n3", "nq", "trig", "rdf", "owl" ->
                        "is an RDF graph. Make a dataset of it first, with: mlfs convert GRAPH OUT.arff";
                    case "xml" -> "is XML. Name the data file; a MULAN list of labels goes with --labels.";
                    case "zip", "rar", "7z", "xz", "zst", "tar", "tgz" ->
                        "is an archive. Unpack it; only .gz and .bz2 are read.";
                    case "pkl", "pickle", "npy", "npz", "h5", "hdf5", "arrow", "rds", "rda", "rdata", "sav", "dta" ->
                        "is in a format that is not read. Save it as CSV or Parquet.";
                    default -> converter == null && CONVERTED.contains(extension) ? howToConvert(file) : null;
                };
        if (fix != null) {
            throw new InputException(file + " " + fix);
        }
    }

    private static String howToConvert(Path file) {
        String kind =
                switch (TextFile.extension(file)) {
                    case "mat" -> "MATLAB";
                    case "parquet", "pq" -> "Parquet";
                    case "feather" -> "Feather";
                    default -> "spreadsheet";
                };
        return "is a " + kind + " file, which only the mlfs command and the Python package read. Save it as CSV, or"
                + " convert it, with the options that name its columns: mlfs convert " + file + " "
                + TextFile.stem(file) + ".arff";
    }

    public static OpenFile of(Path path, Options options, Expected expected, Job job) {
        if (CONVERTED.contains(TextFile.extension(path))) {
            return new OpenFile(FileFormat.CSV, null, converter.convert(path, options, expected, job));
        }
        if (options.has(ReadOptions.SHEET)) {
            throw new InputException(path + " has no sheets. Leave out " + ReadOptions.SHEET + ".");
        }
        TextFile text = new TextFile(path, options.get(ReadOptions.ENCODING), job);
        try {
            FileFormat format = FileFormat.of(text, options, expected.onlyText(), job);
            return new OpenFile(format, text, reader(format, text, options, expected, job));
        } catch (RuntimeException e) {
            text.close();
            throw e;
        }
    }

    private static TableReader reader(FileFormat format, TextFile text, Options options, Expected expected, Job job) {
        for (Option<?> option : List.of(ReadOptions.DELIMITER, ReadOptions.SKIP_ROWS)) {
            if (format != FileFormat.CSV && expected.isTraining() && options.has(option)) {
                throw new InputException(text.path() + " is read as " + format.name() + ", but " + option
                                + " is for CSV. Leave it out, or add " + ReadOptions.INPUT_FORMAT + " csv.")
                        .about(option);
            }
        }
        String column = Objects.requireNonNullElse(expected.onlyText(), "text");
        return switch (format) {
            case ARFF -> new ArffReader(text, job);
            case CSV -> new CsvReader(text, options, expected, job);
            case JSONL -> new JsonLinesReader(text, expected);
            case FASTTEXT -> new FastTextReader(text, column, expected.everyRow(), job);
            case TEXT -> new PlainTextReader(text, column);
            case LIBSVM -> null;
        };
    }

    @Override
    public void close() {
        if (text != null) {
            text.close();
        }
    }
}
