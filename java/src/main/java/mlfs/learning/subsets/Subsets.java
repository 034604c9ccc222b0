package mlfs.learning.subsets;

import java.util.BitSet;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import mlfs.common.Job;
import mlfs.data.Dataset;
import mlfs.data.RowGroups;
import mlfs.selection.Problem;

/** Finds the features for which there is evidence: first for each label alone, and then in the light of the others. */
public final class Subsets {
    private final Dataset data;
    private final List<Problem> problems;
    private final Terms terms;
    private final int[] copies;
    private final int[] groups;
    private final Job job;

    private record Outcome(Subset subset, List<Finding> findings) {}

    private Subsets(Dataset data, List<Problem> problems, BitSet kept, String groupColumn, Job job) {
        this.data = data;
        this.problems = problems;
        this.job = job;
        terms = new Terms(data, kept, job);
        copies = RowGroups.of(data, null);
        groups = RowGroups.given(data, groupColumn);
    }

    /**
     * The findings of each problem.
     *
     * @param kept the features that every model has, which are not listed
     * @param groupColumn the aside whose equal values mark rows that are not independent, or null
     */
    public static List<List<Finding>> find(
            Dataset data, List<Problem> problems, BitSet kept, String groupColumn, Job job) {
        job.begin("Weighing the evidence", 2L * problems.size());
        return new Subsets(data, problems, kept, groupColumn, job)
                .searchAll().stream().map(Outcome::findings).toList();
    }

    private List<Outcome> searchAll() {
        List<Outcome> alone = job.map(problems.size(), label -> search(label, Subset.EMPTY, variable -> 0));
        List<Subset> subsets = alone.stream().map(Outcome::subset).toList();
        SharedPrior prior = new SharedPrior(subsets, problems, data.rowCount(), terms.byVariable.size());
        if (!prior.matters()) {
            job.advance(problems.size());
            return alone;
        }
        return job.map(problems.size(), label -> search(label, subsets.get(label), prior.logLifts(label)));
    }

    private Outcome search(int label, Subset start, IntToDoubleFunction logLifts) {
        Problem problem = problems.get(label);
        Outcome outcome = new Outcome(Subset.EMPTY, List.of());
        if (!problem.isConstant()) {
            Sample sample = new Sample(terms, data, problem, copies, groups);
            Subset subset = new SubsetSearch(sample, logLifts, job).from(start);
            outcome = new Outcome(subset, Findings.of(data, subset, sample));
        }
        job.advance(1);
        return outcome;
    }
}
