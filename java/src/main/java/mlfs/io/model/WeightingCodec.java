package mlfs.io.model;

import java.io.IOException;
import mlfs.learning.weighting.TextLength;
import mlfs.learning.weighting.TfIdf;
import mlfs.learning.weighting.Weighting;

/** Stores what is done to rows before the nodes see them. The entry's name says which kind it is. */
final class WeightingCodec {
    private static final String TF_IDF = "/tf-idf.json";
    private static final String TEXT_LENGTH = "/text-length.json";

    record Rarities(double[] idf, Double length) {}

    record Lengths(Double power, Double usual) {}

    private WeightingCodec() {}

    /** Gives the entry's name. */
    static String write(Weighting weighting, String folder, ArchiveWriter archive) throws IOException {
        if (weighting instanceof TextLength length) {
            archive.json(folder + TEXT_LENGTH, new Lengths(length.power(), length.usual()));
            return folder + TEXT_LENGTH;
        }
        TfIdf tfIdf = (TfIdf) weighting;
        archive.json(folder + TF_IDF, new Rarities(tfIdf.idf(), tfIdf.length()));
        return folder + TF_IDF;
    }

    static Weighting read(String entry, int features, ArchiveReader archive) throws IOException {
        if (entry.endsWith(TEXT_LENGTH)) {
            Lengths stored = archive.json(entry, Lengths.class);
            Refusal.unless(Checks.finite(stored.usual(), entry + "'s usual length") > 0, entry + " has no length");
            return new TextLength(Checks.probability(stored.power(), entry + "'s power"), stored.usual());
        }
        Rarities stored = archive.json(entry, Rarities.class);
        return new TfIdf(
                Checks.finite(stored.idf(), features, entry), Checks.finite(stored.length(), entry + "'s length"));
    }
}
