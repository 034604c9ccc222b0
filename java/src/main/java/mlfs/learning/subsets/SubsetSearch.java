package mlfs.learning.subsets;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import mlfs.common.Job;
import mlfs.common.Order;

/**
 * Finds one label's most probable subset of terms by adding, dropping and swapping, and weighs each of its terms
 * against the subsets that lack it. All odds here are logarithms.
 *
 * <p>The share of the p variables that matter has a Beta(1, p) prior. So a label is as likely as not to have no signal,
 * and the more variables there are, the more evidence each needs.
 */
final class SubsetSearch {
    /** Odds beyond this are as good as certain. */
    private static final double DECISIVE = 7;

    /** Weak terms may be strong together, so the search goes on for so many steps that gain nothing. */
    private static final int STEPS_AHEAD = 3;

    private static final int NEWCOMERS = 40;
    private static final int RIVALS = 20;
    private static final int MOST_RIVALS_FITTED = 6;
    private static final int MOST_ROUNDS = 3;
    private static final double LEAST_GAIN = 0.05;
    private static final double NEGLIGIBLE = 0.3;

    /** {@code others} is what the variable's other terms add to the odds of this one. */
    private record Candidate(Term term, double odds, double others) {}

    private final Sample sample;
    private final Job job;
    private final int[] variables;
    private final double[] lifts;
    private final Map<Set<Term>, Double> visited = new HashMap<>();
    private final Map<Term, Doubt> doubts = new HashMap<>();
    private final Map<Term, Double> weighedAt = new HashMap<>();
    private LaplaceFit best;
    private Expansion around;

    /** {@code logLift} tells by variable how much likelier than others it is beforehand. */
    SubsetSearch(Sample sample, IntToDoubleFunction logLift, Job job) {
        this.sample = sample;
        this.job = job;
        int count = sample.terms.byVariable.size();
        variables = IntStream.range(0, count).filter(sample::has).toArray();
        lifts = IntStream.range(0, count).mapToDouble(logLift).toArray();
    }

    /** Searches from a subset. What was beyond doubt in it is not weighed again. */
    Subset from(Subset start) {
        doubts.putAll(start.doubts());
        LaplaceFit empty = fit(List.of(), null);
        moveTo(fit(start.terms(), empty));
        int rounds = 0;
        do {
            grow();
        } while (review(true) && ++rounds < MOST_ROUNDS);
        if (rounds == MOST_ROUNDS) {
            review(false);
        }
        return new Subset(
                best.terms,
                best.terms.stream().collect(Collectors.toMap(term -> term, best::weightsOf)),
                best.terms.stream().collect(Collectors.toMap(term -> term, this::doubt)),
                posterior(best) - posterior(empty));
    }

    private Doubt doubt(Term term) {
        Doubt doubt = doubts.get(term);
        // Terms that hold only together are no surer than the whole, so any subset seen without this one counts.
        double nothing = doubt.nothing();
        double own = posterior(best);
        for (Map.Entry<Set<Term>, Double> other : visited.entrySet()) {
            if (other.getValue() - own > nothing
                    && Stream.concat(Stream.of(term), doubt.rivals().keySet().stream())
                            .flatMap(one -> sample.terms.byVariable.get(one.variable()).stream())
                            .noneMatch(other.getKey()::contains)) {
                nothing = other.getValue() - own;
            }
        }
        // A rival may have joined the subset since the term was found beyond doubt.
        Map<Term, Double> rivals = new LinkedHashMap<>(doubt.rivals());
        rivals.keySet().removeIf(rival -> best.terms.stream().anyMatch(one -> one.variable() == rival.variable()));
        return new Doubt(nothing, rivals);
    }

    private void grow() {
        LaplaceFit at = best;
        Expansion expansion = around;
        for (int ahead = 0; ahead < STEPS_AHEAD; ) {
            int batch = 1 + at.terms.size();
            List<Candidate> newcomers =
                    candidates(expansion, at.terms, NEWCOMERS + batch, variable -> true, -DECISIVE / 2);
            if (newcomers.isEmpty() || posterior(at) + newcomers.get(0).odds() < posterior(best) - DECISIVE) {
                break;
            }
            at = step(at, newcomers, batch);
            if (posterior(at) > posterior(best) + LEAST_GAIN) {
                moveTo(at);
                expansion = around;
                ahead = 0;
            } else {
                expansion = new Expansion(at);
                ahead++;
            }
        }
    }

    /** Adds many promising terms at once if that gains, and else the best one. */
    private LaplaceFit step(LaplaceFit from, List<Candidate> newcomers, int batch) {
        List<Term> promising = newcomers.stream()
                .filter(candidate -> candidate.odds() > 0)
                .limit(batch)
                .map(Candidate::term)
                .toList();
        if (promising.size() > 1) {
            LaplaceFit many = pruned(fit(joined(from.terms, promising), from));
            if (posterior(many)
                    > posterior(from) + Math.max(LEAST_GAIN, newcomers.get(0).odds() / 2)) {
                return many;
            }
        }
        LaplaceFit next = null;
        for (Candidate candidate : newcomers.subList(0, Math.min(MOST_RIVALS_FITTED, newcomers.size()))) {
            if (next != null && posterior(next) + LEAST_GAIN > posterior(from) + candidate.odds()) {
                break;
            }
            LaplaceFit tried = fit(joined(from.terms, List.of(candidate.term())), from);
            next = next == null || posterior(tried) > posterior(next) ? tried : next;
        }
        return next;
    }

    /** Without the terms that the others make needless, weakest first. */
    private LaplaceFit pruned(LaplaceFit fit) {
        List<Term> terms = new ArrayList<>(fit.terms);
        Expansion expansion = new Expansion(fit);
        while (terms.size() > 1) {
            Expansion now = expansion;
            double[] against = terms.stream()
                    .mapToDouble(term -> -now.support(term) - priorOdds(term, terms.size() - 1))
                    .toArray();
            int weakest = Order.highest(against, 1)[0];
            if (!(against[weakest] > 0)) {
                break;
            }
            expansion = expansion.without(terms.remove(weakest));
        }
        return terms.size() == fit.terms.size() ? fit : fit(terms, fit);
    }

    /** Weighs each term, and may take any better subset that turns up. Says whether it did. */
    private boolean review(boolean mayMove) {
        LaplaceFit start = best;
        List<Term> open = new ArrayList<>(best.terms);
        while (!open.isEmpty()) {
            Term term = open.remove(open.size() - 1);
            List<Term> before = best.terms;
            if (needsWeighing(term)) {
                LaplaceFit better = weigh(term);
                if (mayMove && better != best) {
                    doubts.keySet().retainAll(better.terms);
                    moveTo(better);
                }
            }
            best.terms.stream().filter(other -> !before.contains(other)).forEach(open::add);
        }
        return best != start;
    }

    /** Not if its doubt is none, or the moves since it was weighed have hardly touched it. */
    private boolean needsWeighing(Term term) {
        if (!doubts.containsKey(term)) {
            return true;
        }
        double strength = strength(term);
        boolean settled = strength > DECISIVE && doubts.get(term).certainty() > 1 - Math.exp(-DECISIVE);
        return !settled && !(Math.abs(strength - weighedAt.getOrDefault(term, Double.NaN)) < NEGLIGIBLE);
    }

    /** An estimate of the odds for a term of the best subset, against dropping it. */
    private double strength(Term term) {
        return around.support(term) + priorOdds(term, best.terms.size() - 1);
    }

    /** Records the doubt about a term, and gives the best fit that it met. */
    private LaplaceFit weigh(Term term) {
        List<Term> rest = best.terms.stream().filter(other -> other != term).toList();
        double own = posterior(best);
        double strength = strength(term);
        weighedAt.put(term, strength);
        // Estimates are as good as fits for a small weight, which is what a doubtful term has among many rows.
        boolean estimable = best.isSmall(term);
        LaplaceFit dropped = strength < (estimable ? 0 : DECISIVE) ? fit(rest, best) : null;
        Expansion without = dropped == null ? around.without(term) : new Expansion(dropped);
        double ownOdds = without.gain(term) + priorOdds(term, rest.size());
        double nothing = dropped == null ? -strength : posterior(dropped) - own;
        LaplaceFit better = dropped != null && nothing > LEAST_GAIN ? dropped : best;

        double ownShapes = 1;
        for (Term shape : sample.terms.byVariable.get(term.variable())) {
            if (shape != term) {
                double odds = without.gain(shape) + priorOdds(shape, rest.size()) - ownOdds;
                if (odds > 0) {
                    LaplaceFit tried = fit(joined(rest, List.of(shape)), best);
                    odds = posterior(tried) - own;
                    better = posterior(tried) > posterior(better) + LEAST_GAIN ? tried : better;
                }
                ownShapes += Math.exp(Math.min(odds, LEAST_GAIN));
            }
        }

        // An estimate is off by a share of its size, so the window widens with the term's strength.
        double least = ownOdds - DECISIVE - Math.abs(ownOdds) / 10;
        double leastFit = without.roughFit(term) / 4;
        IntPredicate related = variable -> variable != term.variable()
                && sample.terms.byVariable.get(variable).stream().anyMatch(one -> without.roughFit(one) >= leastFit);
        Map<Term, Double> rivals = new LinkedHashMap<>();
        double error = 0;
        for (Candidate rival : candidates(without, rest, RIVALS, related, least - DECISIVE)) {
            double estimate = rival.odds() - ownOdds;
            if (rival.odds() < least) {
                if (sample.areNearCopies(term, rival.term())) {
                    rivals.put(rival.term(), estimate);
                }
                continue;
            }
            // What would join the model as readily beside the term as in its place is no rival of it.
            double beside = around.gain(rival.term()) + priorOdds(rival.term(), rest.size()) - rival.odds();
            if (beside > -1 && !sample.areNearCopies(term, rival.term())) {
                continue;
            }
            boolean worthFitting = estimable ? estimate > 0 : rivals.isEmpty() || estimate + error > -DECISIVE / 2;
            if (rivals.size() < MOST_RIVALS_FITTED && worthFitting) {
                LaplaceFit tried = fit(joined(rest, List.of(rival.term())), best);
                error = posterior(tried) - own - estimate;
                better = posterior(tried) > posterior(better) + LEAST_GAIN ? tried : better;
            }
            double odds = Math.min(LEAST_GAIN, estimate + error);
            rivals.put(
                    rival.term(),
                    odds + rival.others() + Math.log1p(-Math.exp(Math.min(-1, beside))) - Math.log(ownShapes));
        }
        doubts.put(term, new Doubt(nothing - Math.log(ownShapes), rivals));
        return better;
    }

    /**
     * The best term of each of the most promising variables outside a subset, best first. All terms are estimated for a
     * variable whose odds reach {@code close}, and for another only the one that looks best.
     */
    private List<Candidate> candidates(
            Expansion expansion, List<Term> subset, int count, IntPredicate admitted, double close) {
        boolean[] taken = new boolean[lifts.length];
        subset.forEach(term -> taken[term.variable()] = true);
        List<Candidate> rough = IntStream.of(variables)
                .filter(variable -> !taken[variable] && admitted.test(variable))
                .mapToObj(variable ->
                        bestTerm(variable, term -> expansion.roughGain(term) + term.logShare() + lifts[variable]))
                .toList();
        ToDoubleFunction<Term> odds = term -> expansion.gain(term) + priorOdds(term, subset.size());
        List<Candidate> refined = new ArrayList<>();
        for (int place :
                Order.highest(rough.stream().mapToDouble(Candidate::odds).toArray(), count)) {
            Term term = rough.get(place).term();
            double own = odds.applyAsDouble(term);
            refined.add(
                    own < close
                            ? new Candidate(term, own, rough.get(place).others())
                            : bestTerm(term.variable(), other -> other == term ? own : odds.applyAsDouble(other)));
        }
        refined.sort(Comparator.comparingDouble(one -> -one.odds()));
        return refined;
    }

    private Candidate bestTerm(int variable, ToDoubleFunction<Term> oddsOf) {
        Candidate most = null;
        for (Term term : sample.terms.byVariable.get(variable)) {
            double odds = oddsOf.applyAsDouble(term);
            if (most == null) {
                most = new Candidate(term, odds, 0);
            } else {
                double top = Math.max(odds, most.odds());
                double all = Math.log(Math.exp(odds - top) + Math.exp(most.odds() + most.others() - top));
                most = new Candidate(odds > most.odds() ? term : most.term(), top, all);
            }
        }
        return most;
    }

    private void moveTo(LaplaceFit fit) {
        best = fit;
        around = new Expansion(fit);
    }

    private LaplaceFit fit(List<Term> terms, LaplaceFit near) {
        job.checkCancelled();
        LaplaceFit fit = new LaplaceFit(sample, terms, near);
        visited.put(Set.copyOf(terms), posterior(fit));
        return fit;
    }

    private double posterior(LaplaceFit fit) {
        double sum = fit.logEvidence;
        for (int size = 0; size < fit.terms.size(); size++) {
            sum += priorOdds(fit.terms.get(size), size);
        }
        return sum;
    }

    /** The prior odds of adding a term to a subset of this size. */
    private double priorOdds(Term term, int size) {
        return Math.log((size + 1.0) / (2 * variables.length - size - 1)) + lifts[term.variable()] + term.logShare();
    }

    private static List<Term> joined(List<Term> first, List<Term> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }
}
