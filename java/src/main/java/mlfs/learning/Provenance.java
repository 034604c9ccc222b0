package mlfs.learning;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import mlfs.common.Version;
import mlfs.data.Dataset;
import mlfs.data.Profile;

/**
 * What a model was trained on, how, and by which versions of this library and of Weka.
 *
 * @param digest the {@link DataDigest} of the training rows; null if it is not known
 * @param options as the user gave them, by name. Learning reads none of them
 * @param profile what the training rows looked like; null if it is not known
 */
public record Provenance(
        String data,
        int rows,
        String digest,
        Map<String, List<String>> options,
        String library,
        String weka,
        Profile profile) {
    private static final String LIBRARY = Version.library();

    static Provenance of(Dataset training, String digest, Map<String, List<String>> options) {
        return new Provenance(training.name(), training.rowCount(), digest, options, LIBRARY, Version.weka(), null);
    }

    public Provenance with(Profile other) {
        return new Provenance(data, rows, digest, options, library, weka, other);
    }

    /** With other texts for one name, or without the name if there are none. */
    public Provenance with(String name, List<String> texts) {
        Map<String, List<String>> changed = new LinkedHashMap<>(options);
        changed.compute(name, (key, old) -> texts.isEmpty() ? null : List.copyOf(texts));
        return new Provenance(data, rows, digest, changed, library, weka, profile);
    }
}
