package mlfs.learning.tuning.elastic;

import mlfs.learning.tuning.InnerFold;
import mlfs.selection.Problem;

/** The columns on which labels are fitted, which is where a limit on the model's size acts. */
interface Shortlists {
    /** For a problem that the fold has weighed. It must not rest on the fold's held-out rows. */
    Candidates of(Problem problem, InnerFold fold);

    /** What a nat of the label's loss is worth against the L1 penalty. */
    default double worth(Problem problem) {
        return 1;
    }
}
