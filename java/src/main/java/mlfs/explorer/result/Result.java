package mlfs.explorer.result;

import java.util.List;
import mlfs.common.Job;
import mlfs.common.Options;
import mlfs.data.Hierarchy;
import mlfs.evaluation.FeatureLists;
import mlfs.evaluation.SelectionReport;
import mlfs.learning.Model;

/** One entry of the result list: a run, a selection, or a finished model. */
public interface Result {
    /** What tells it from its neighbours in the list. */
    String title();

    /** All of it in words and tables, laid out like the Classify tab's output. */
    String text();

    /** A start for the names of files that are saved from it. */
    String stem();

    Options options();

    Hierarchy labels();

    FeatureLists lists();

    default SelectionReport selection() {
        return lists().report();
    }

    default boolean hasModel() {
        return true;
    }

    /** Null for a model that has only been opened. */
    TestedRows tested();

    /** This may have to train, so it is not for the event thread. */
    Model model(Job job);

    /** The command that gives its figures, or null while its data or model is in no file. */
    String command();

    Result withNotices(List<String> notices);
}
