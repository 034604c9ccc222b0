package mlfs.io;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import mlfs.data.Cells;
import mlfs.data.Schema;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/** Tells earlier predictions from a user's own table. Both are CSV or JSON lines, so only their columns can tell. */
public final class PredictionsKind implements FileKind.Test {
    private static final int HEAD_BYTES = 1 << 23;
    private static final int ROWS_READ = 20;
    private static final Pattern OUR_COLUMN = Pattern.compile("id|fold|tags|top|probabilities|confidences|scores"
            + "|(label|probability|confidence|score)_\\d+|explanation|contributions|base_rates(_only)?|thresholds");

    private final Schema schema;
    private final String id;

    private PredictionsKind(Schema schema, String id) {
        this.schema = schema;
        this.id = id;
    }

    /** Predictions in any form for about these labels. {@code id} names the rows, or is null. */
    public static FileKind of(Schema schema, String id) {
        return new FileKind("predictions for these labels", new PredictionsKind(schema, id));
    }

    @Override
    public boolean holds(Path file) throws IOException {
        String head;
        try (InputStream in = Files.newInputStream(file)) {
            head = new String(in.readNBytes(HEAD_BYTES), StandardCharsets.UTF_8);
        }
        try {
            return head.startsWith("{\"") ? isOurJson(head) : isOurCsv(head);
        } catch (JacksonException | UncheckedIOException malformed) {
            return false;
        }
    }

    private boolean isOurs(String column) {
        return column.equals(id) || OUR_COLUMN.matcher(column).matches();
    }

    private boolean isOurJson(String head) throws JacksonException {
        JsonNode first = new ObjectMapper().readTree(head.lines().findFirst().orElseThrow());
        return first.has("tags")
                && first.propertyStream().map(Map.Entry::getKey).allMatch(this::isOurs);
    }

    /** A model that was trained again may have lost a few labels, whose columns hold numbers from 0 to 1. */
    private boolean isOurCsv(String head) throws IOException {
        List<CSVRecord> lines = CSVParser.parse(head, CSVFormat.DEFAULT).stream()
                .limit(ROWS_READ)
                .toList();
        List<String> header = lines.stream()
                .limit(1)
                .flatMap(CSVRecord::stream)
                .map(Csv::restored)
                .toList();
        Set<String> labels = new HashSet<>(schema.labels().names());
        labels.addAll(schema.labels().named().names());
        int[] strangers = IntStream.range(0, header.size())
                .filter(column -> !labels.contains(header.get(column)) && !isOurs(header.get(column)))
                .toArray();
        if (strangers.length == 0) {
            return true;
        }
        Set<String> names =
                new HashSet<>(IntStream.of(strangers).mapToObj(header::get).toList());
        return strangers.length < header.stream().filter(labels::contains).count()
                && schema.features().stream().noneMatch(feature -> names.contains(feature.name()))
                && lines.stream().skip(1).allMatch(line -> IntStream.of(strangers)
                        .allMatch(column -> column >= line.size() || isShare(line.get(column))));
    }

    private static boolean isShare(String cell) {
        double number = Cells.number(cell);
        return cell.isEmpty() || number >= 0 && number <= 1;
    }
}
