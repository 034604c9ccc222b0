package mlfs.learning.tuning.panel;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import mlfs.common.Job;

/**
 * Fills a panel with the offers that remove the most squared error from all labels together. Then it gives each back in
 * turn and fills the gap, because later columns often make an early one needless.
 */
final class StepwiseSearch {
    private static final int MOST_SWAP_ROUNDS = 2;

    /** A smaller share of the error is rounding. */
    private static final double LEAST_PROGRESS = 1e-9;

    /** An offer of which the first {@code size} regressors are used, with what they gain beyond chance. */
    private record Bid(int offer, int size, double gain) {}

    private record Taken(Bid bid, int[] entered) {}

    private final LeastSquares fit;
    private final List<Offer> offers;
    private final Purse purse;
    private final Job job;
    private final List<Taken> taken = new ArrayList<>();
    private final double[] gains;

    StepwiseSearch(LeastSquares fit, List<Offer> offers, Purse purse, Job job) {
        this.fit = fit;
        this.offers = offers;
        this.purse = purse;
        this.job = job;
        gains = new double
                [offers.stream()
                        .mapToInt(offer -> offer.regressors().length)
                        .max()
                        .orElse(0)];
    }

    /**
     * The panel's columns. By gain for the price it can fritter away what the one decisive test would have cost, and by
     * gain alone spend all on that test. So it starts afresh with each of the {@code powers} of the price.
     */
    BitSet best(double... powers) {
        BitSet best = null;
        double least = Double.POSITIVE_INFINITY;
        for (double power : powers) {
            List.copyOf(taken).forEach(this::giveBack);
            fill(power);
            int rounds = 0;
            while (rounds < MOST_SWAP_ROUNDS && swap()) {
                rounds++;
            }
            if (best == null || error() < least * (1 - LEAST_PROGRESS)) {
                least = error();
                best = purse.columns();
            }
        }
        return best;
    }

    private double error() {
        return Arrays.stream(fit.variances()).sum();
    }

    private void fill(double power) {
        for (Bid bid = bestBid(power); bid != null; bid = bestBid(power)) {
            take(bid);
        }
    }

    /** Returns whether the error fell. */
    private boolean swap() {
        double start = error();
        for (Taken old : List.copyOf(taken)) {
            double before = error();
            giveBack(old);
            int others = taken.size();
            fill(0);
            if (error() > before * (1 + LEAST_PROGRESS)) {
                List.copyOf(taken.subList(others, taken.size())).forEach(this::giveBack);
                take(old.bid);
            }
        }
        return error() < start * (1 - LEAST_PROGRESS);
    }

    private void take(Bid bid) {
        Offer offer = offers.get(bid.offer);
        purse.take(offer.columns());
        taken.add(new Taken(
                bid,
                Arrays.stream(offer.regressors(), 0, bid.size)
                        .filter(fit::enter)
                        .toArray()));
    }

    private void giveBack(Taken own) {
        taken.remove(own);
        purse.giveBack(offers.get(own.bid.offer).columns());
        Arrays.stream(own.entered).forEach(fit::leave);
    }

    /** Null if nothing that fits would gain more than chance does. */
    private Bid bestBid(double power) {
        job.checkCancelled();
        Chance chance = Chance.of(fit.variances());
        BitSet skipped = new BitSet();
        taken.forEach(own -> skipped.set(own.bid.offer));
        Bid best = null;
        double highest = 0;
        for (int offer = skipped.nextClearBit(0); offer < offers.size(); offer = skipped.nextClearBit(offer + 1)) {
            double share = purse.share(offers.get(offer).columns());
            if (Double.isFinite(share)) {
                Bid bid = bid(offer, chance);
                double worth = power == 0
                        ? bid.gain / purse.places(offers.get(offer).columns())
                        : bid.gain / Math.pow(share + LEAST_PROGRESS, power);
                if (worth > highest * (1 + LEAST_PROGRESS)) {
                    highest = worth;
                    best = bid;
                }
            }
        }
        return best;
    }

    private Bid bid(int offer, Chance chance) {
        fit.gains(offer, gains);
        Offer own = offers.get(offer);
        double sum = 0;
        double most = 0;
        int size = 0;
        for (int place = 0; place < own.regressors().length; place++) {
            sum += gains[place] == 0 ? 0 : gains[place] - chance.gain(place + 1, own.among());
            if (sum > most) {
                most = sum;
                size = place + 1;
            }
        }
        return new Bid(offer, size, most);
    }

    /** What useless regressors gain. Without this charge, a column of many values would always look best. */
    private record Chance(double sum, double length, double largest) {
        static Chance of(double[] variances) {
            return new Chance(
                    Arrays.stream(variances).sum(),
                    Math.sqrt(LeastSquares.square(variances, variances.length)),
                    Arrays.stream(variances).max().orElse(0));
        }

        /** For the one of a given rank among many, by the tail of a sum of squares (Laurent and Massart). */
        double gain(int rank, int among) {
            double tail = rank == among ? 0 : Math.log((double) among / rank);
            return sum + 2 * length * Math.sqrt(tail) + 2 * largest * tail;
        }
    }
}
