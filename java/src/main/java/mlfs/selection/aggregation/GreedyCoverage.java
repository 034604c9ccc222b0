package mlfs.selection.aggregation;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.stream.DoubleStream;
import mlfs.selection.Ranking;

/**
 * A global set built from the local ones: it greedily takes the feature that most raises the sum, over labels, of the
 * square root of the share of the label's top-k score that is covered. A feature's score is that rise.
 */
public final class GreedyCoverage {
    private record Share(int label, double share) {}

    /** A feature with its gain as it was when {@code picks} features had been taken. */
    private record Offer(int feature, double gain, int picks) {}

    private GreedyCoverage() {}

    /** As many features as each of the local rankings has. */
    public static Ranking of(List<Ranking> local) {
        Map<Integer, List<Share>> shares = sharesByFeature(local);
        double[] covered = new double[local.size()];
        PriorityQueue<Offer> offers =
                new PriorityQueue<>(Comparator.comparingDouble((Offer offer) -> -Ranking.key(offer.gain()))
                        .thenComparingInt(Offer::feature));
        shares.forEach((feature, own) -> offers.add(new Offer(feature, gain(own, covered), 0)));

        Ranking global = new Ranking(
                new int[local.get(0).size()], new double[local.get(0).size()]);
        int picks = 0;
        while (picks < global.size()) {
            // Gains only shrink, so an up-to-date offer at the head beats every stale one behind it.
            Offer best = offers.remove();
            List<Share> own = shares.get(best.feature());
            if (best.picks() < picks) {
                offers.add(new Offer(best.feature(), gain(own, covered), picks));
            } else {
                own.forEach(share -> covered[share.label()] += share.share());
                global.features()[picks] = best.feature();
                global.scores()[picks++] = best.gain();
            }
        }
        return global;
    }

    /** A negative score, which some Weka evaluators give, counts as 0. */
    private static Map<Integer, List<Share>> sharesByFeature(List<Ranking> local) {
        Map<Integer, List<Share>> shares = new HashMap<>();
        for (int label = 0; label < local.size(); label++) {
            Ranking own = local.get(label);
            double total =
                    DoubleStream.of(own.scores()).filter(score -> score > 0).sum();
            for (int rank = 0; rank < own.size(); rank++) {
                List<Share> featureShares = shares.computeIfAbsent(own.features()[rank], key -> new ArrayList<>());
                if (own.scores()[rank] > 0) {
                    featureShares.add(new Share(label, own.scores()[rank] / total));
                }
            }
        }
        return shares;
    }

    private static double gain(List<Share> shares, double[] covered) {
        double gain = 0;
        for (Share share : shares) {
            gain += Math.sqrt(covered[share.label()] + share.share()) - Math.sqrt(covered[share.label()]);
        }
        return gain;
    }
}
