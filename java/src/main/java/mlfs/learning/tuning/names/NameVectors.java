package mlfs.learning.tuning.names;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import mlfs.data.Column;
import mlfs.data.Dataset;
import mlfs.data.encoding.Embedding;
import mlfs.data.encoding.Encoder;

/**
 * The labels' own embeddings, where the vocabulary gives them. Each column of vectors is a channel, in which a row's
 * likeness to a label is about the cosine between the two, as seen from the mean row.
 *
 * @param channels by channel, then by label
 * @param cells by feature, less its centre
 */
record NameVectors(List<List<Likeness>> channels, Map<Integer, Column> cells, Map<Integer, Double> centres) {
    static final NameVectors NONE = new NameVectors(List.of(), Map.of(), Map.of());

    /** Cosines spread less than the matches of words, and their weights have the same prior. */
    private static final double STRETCH = 3;

    static NameVectors of(Dataset data) {
        if (data.hierarchy().vocabulary().entries().values().stream()
                .allMatch(entry -> entry.vectors().isEmpty())) {
            return NONE;
        }
        NameVectors all = new NameVectors(new ArrayList<>(), new HashMap<>(), new HashMap<>());
        for (Embedding rows : Embedding.allOf(data)) {
            // Places that are like counts may be weighted before the model sees them.
            if (IntStream.of(rows.features()).anyMatch(feature -> Encoder.isSparseAmount(data, feature))) {
                continue;
            }
            all.channels.add(data.hierarchy().names().stream()
                    .map(tag -> data.hierarchy().vocabulary().of(tag).vectors().get(rows.column()))
                    .map(vector -> likeness(data, rows, vector))
                    .toList());
            for (int place = 0; place < rows.features().length; place++) {
                all.cells.put(rows.features()[place], rows.centred(data, place));
                all.centres.put(rows.features()[place], rows.means()[place]);
            }
        }
        return all;
    }

    /** A vocabulary that an older model brought may have no vector, or one of another encoder's length. */
    private static Likeness likeness(Dataset data, Embedding rows, List<Double> vector) {
        if (vector == null
                || vector.size() != data.feature(rows.features()[0]).input().width()) {
            return Likeness.NONE;
        }
        double[] offsets = IntStream.range(0, rows.features().length)
                .mapToDouble(
                        place -> vector.get(data.feature(rows.features()[place]).place()) - rows.means()[place])
                .toArray();
        double length = Math.sqrt(DoubleStream.of(offsets).map(own -> own * own).sum());
        return length > 0 && Double.isFinite(length)
                ? new Likeness(
                        rows.features(),
                        DoubleStream.of(offsets)
                                .map(own -> STRETCH * own / length / rows.length())
                                .toArray())
                : Likeness.NONE;
    }
}
