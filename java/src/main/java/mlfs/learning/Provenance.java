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
 * @param singleRowTerms see {@link Disclosure}. No file stores them
 */
public record Provenance(
        String data,
        int rows,
        String digest,
        Map<String, List<String>> options,
        String library,
        String weka,
        Profile profile,
        List<String> singleRowTerms) {
    private static final String LIBRARY = Version.library();

    static Provenance of(Dataset training, Map<String, List<String>> options) {
        return new Provenance(
                training.name(), training.rowCount(), null, options, LIBRARY, Version.weka(), null, List.of());
    }

    /** With what only a model that is to be kept needs. */
    Provenance completed(String dataDigest, Profile seen, List<String> terms) {
        return new Provenance(data, rows, dataDigest, options, library, weka, seen, terms);
    }

    /** With other texts for one name, or without the name if there are none. */
    public Provenance with(String name, List<String> texts) {
        Map<String, List<String>> changed = new LinkedHashMap<>(options);
        changed.compute(name, (key, old) -> texts.isEmpty() ? null : List.copyOf(texts));
        return new Provenance(data, rows, digest, changed, library, weka, profile, singleRowTerms);
    }
}
