package mlfs.io.model;

import java.io.IOException;
import java.util.BitSet;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import mlfs.learning.weighting.Counts;
import mlfs.learning.weighting.TextLength;
import mlfs.learning.weighting.TfIdf;
import mlfs.learning.weighting.Weighting;

/** Stores what is done to rows before the nodes see them. The entry's name says which kind it is. */
final class WeightingCodec {
    private static final String TF_IDF = "/tf-idf.json";
    private static final String TEXT_LENGTH = "/text-length.json";

    private static final String COUNTS = "/counts.json";

    record CountUnits(double[] units, int[] counted, Double power, Double usual) {}

    record Rarities(double[] idf, Double length) {}

    record Lengths(Double power, Double usual) {}

    private WeightingCodec() {}

    /** Gives the entry's name. */
    static String write(Weighting weighting, String folder, ArchiveWriter archive) throws IOException {
        if (weighting instanceof TextLength length) {
            archive.json(folder + TEXT_LENGTH, new Lengths(length.power(), length.usual()));
            return folder + TEXT_LENGTH;
        }
        if (weighting instanceof Counts counts) {
            archive.json(
                    folder + COUNTS,
                    new CountUnits(
                            counts.units(), counts.counted().stream().toArray(), counts.power(), counts.usual()));
            return folder + COUNTS;
        }
        TfIdf tfIdf = (TfIdf) weighting;
        archive.json(folder + TF_IDF, new Rarities(tfIdf.idf(), tfIdf.length()));
        return folder + TF_IDF;
    }

    static Weighting read(String entry, int features, ArchiveReader archive) throws IOException {
        if (entry.endsWith(TEXT_LENGTH)) {
            Lengths stored = archive.json(entry, Lengths.class);
            return new TextLength(Checks.probability(stored.power(), entry + "'s power"), usual(stored.usual(), entry));
        }
        if (entry.endsWith(COUNTS)) {
            CountUnits stored = archive.json(entry, CountUnits.class);
            BitSet counted = new BitSet();
            IntStream.of(Checks.rising(stored.counted(), features, entry)).forEach(counted::set);
            double[] units = Checks.finite(stored.units(), features, entry);
            Refusal.unless(DoubleStream.of(units).allMatch(unit -> unit >= 0), entry + " has a negative unit");
            return new Counts(
                    units,
                    counted,
                    Checks.probability(stored.power(), entry + "'s power"),
                    usual(stored.usual(), entry));
        }
        Rarities stored = archive.json(entry, Rarities.class);
        return new TfIdf(
                Checks.finite(stored.idf(), features, entry), Checks.finite(stored.length(), entry + "'s length"));
    }

    private static double usual(Double length, String entry) {
        Refusal.unless(Checks.finite(length, entry + "'s usual length") > 0, entry + " has no length");
        return length;
    }
}
