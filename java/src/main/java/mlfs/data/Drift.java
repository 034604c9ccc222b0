package mlfs.data;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import mlfs.common.Job;
import mlfs.common.Spelling;

/** Counts rows as they pass, and says whether they look unlike a {@link Profile}. It belongs to one thread. */
public final class Drift {
    /** Fewer rows than this tell nothing. */
    public static final int FEWEST_ROWS = 20;

    /**
     * The triangular discrimination, from 0 for the same shares to 1 for no feature in common. Texts on another subject
     * have about 0.1, and a normal variable whose mean moves by its standard deviation has 0.18.
     */
    private static final double LEAST_DISTANCE = 0.08;

    /** One long text has many terms at once, so in a short run this many rows may be unlike the rest. */
    private static final double ODD_ROWS = 1.5;

    /** High, because features come together and a model has many columns. */
    private static final double STANDARD_ERRORS = 8;

    private final Profile profile;
    private final Map<String, Integer> indexes = new HashMap<>();
    private final double[][] counts;
    private long rows;

    /** {@code schema} has the profile's features. The profile is null for a model that has none. */
    public Drift(Profile known, Schema schema) {
        profile = known == null ? new Profile(0, List.of()) : known;
        profile.parts().forEach(part -> part.features().forEach(name -> indexes.put(name, null)));
        for (int index = 0; index < schema.features().size(); index++) {
            indexes.replace(schema.features().get(index).name(), index);
        }
        counts = profile.parts().stream()
                .map(part -> new double[part.shares().length])
                .toArray(double[][]::new);
    }

    /** Takes rows that have the schema. */
    public void add(Dataset batch) {
        rows += batch.rowCount();
        for (int place = 0; place < counts.length; place++) {
            Profile.Part part = profile.parts().get(place);
            List<Column> cells = part.features().stream()
                    .map(indexes::get)
                    .map(index ->
                            index == null ? Column.EMPTY : batch.features().get(index))
                    .toList();
            double[] added = part.counts(cells, batch.rowCount());
            for (int share = 0; share < added.length; share++) {
                counts[place][share] += added[share];
            }
        }
    }

    /** Gives a notice if the rows so far differ by much, and by more than chance would make them. */
    public void notice(Job job) {
        List<String> unlike = IntStream.range(0, rows < FEWEST_ROWS ? 0 : counts.length)
                .filter(this::differs)
                .mapToObj(place -> profile.parts().get(place).column())
                .map(column -> column == null ? "the columns that are mostly zero" : "'" + column + "'")
                .distinct()
                .toList();
        if (!unlike.isEmpty()) {
            job.notice("These rows look unlike the training rows in " + Spelling.some(unlike) + ", so the answers"
                    + " may be worse than measured. Check their source, language and units, or label some of them"
                    + " and evaluate the model on those.");
        }
    }

    private boolean differs(int place) {
        double[] shares = profile.parts().get(place).shares();
        double excess = 0;
        double size = 0;
        double noise = 0;
        for (int share = 0; share < shares.length; share++) {
            double before = shares[share];
            double now = counts[place][share] / rows;
            double pooled = (before * profile.rows() + counts[place][share]) / (profile.rows() + rows);
            double variance = pooled * (1 - pooled) * (1.0 / profile.rows() + 1.0 / rows);
            if (before + now > 0) {
                excess += ((now - before) * (now - before) - variance) / (before + now);
                size += before + now;
                noise += 2 * Math.pow(variance / (before + now), 2);
            }
        }
        return excess > (LEAST_DISTANCE + ODD_ROWS / rows) * size && excess > STANDARD_ERRORS * Math.sqrt(noise);
    }
}
