package mlfs.explorer;

import java.util.stream.Collectors;
import mlfs.common.InputException;
import mlfs.common.Option;
import mlfs.explorer.input.DataPanel;
import mlfs.explorer.input.RunControls;
import mlfs.io.ReadOptions;
import mlfs.options.SelectOptions;

/** Says what to do about a failure, in the tab's terms. */
final class FailureText {
    private FailureText() {}

    static String on(Throwable failure) {
        if (failure instanceof InputException refusal) {
            String places = refusal.options().stream().map(FailureText::whereIs).collect(Collectors.joining());
            return refusal.getMessage() + (places.isEmpty() ? "" : "\n" + places);
        }
        if (failure instanceof OutOfMemoryError) {
            return "Java ran out of its " + (Runtime.getRuntime().maxMemory() >> 20) + " MB of heap. Your earlier"
                    + " results are kept.\n\nChoose a smaller k, a lighter learner, fewer threads (\""
                    + RunControls.MORE_BUTTON + "\") or a sample of the rows (\"" + DataPanel.READING_BUTTON
                    + "\"). Or start Weka with more heap, as in java -Xmx8g -jar weka.jar.";
        }
        return failure + "\n\nThis is a fault in mlfs-weka, or in the learner or evaluator. Try another one of those."
                + " Weka's log shows where it happened.";
    }

    /** The core's messages name options as the command line does. Those out of sight need directions. */
    private static String whereIs(Option<?> option) {
        String place = null;
        if (option == ReadOptions.LABELS) {
            place = "under \"" + DataPanel.LABELS_BUTTON + "\"";
        } else if (ReadOptions.ALL.contains(option)) {
            place = "under \"" + DataPanel.READING_BUTTON + "\"";
        } else if (RunControls.MORE.contains(option)) {
            place = "under \"" + RunControls.MORE_BUTTON + "\"";
        } else if (option == SelectOptions.SCORER) {
            place = "the Evaluator.";
        }
        return place == null ? "" : "\nIn this tab, " + option + " is " + place;
    }
}
