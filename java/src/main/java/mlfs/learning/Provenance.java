package mlfs.learning;

import java.util.List;
import java.util.Map;
import mlfs.common.Version;
import mlfs.data.Dataset;

/**
 * What a model was trained on, how, and by which versions of this library and of Weka.
 *
 * @param digest the {@link DataDigest} of the training rows; null if it is not known
 * @param options as the user gave them, by name. Learning reads none of them
 */
public record Provenance(
        String data, int rows, String digest, Map<String, List<String>> options, String library, String weka) {
    private static final String LIBRARY = Version.library();

    static Provenance of(Dataset training, String digest, Map<String, List<String>> options) {
        return new Provenance(training.name(), training.rowCount(), digest, options, LIBRARY, Version.weka());
    }
}
