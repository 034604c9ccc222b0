package mlfs.learning;

import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import mlfs.common.Job;
import mlfs.data.Dataset;
import mlfs.learning.adaptation.JointScores;
import mlfs.learning.adaptation.MlKnn;

/** What a saved model gives away of its training rows. */
public final class Disclosure {
    private static final Pattern KEEPS_ROWS =
            Pattern.compile("^(ibk|libsvm)$|\\.lazy\\.|\\.(LibSVM|SMO|VotedPerceptron)\\b");
    private static final int MOST_NAMED = 50;

    private Disclosure() {}

    /**
     * The terms that a model reads although only one training row has them. Secrets tend to be long, so those come
     * first.
     */
    static List<String> singleRowTerms(Dataset training, Set<String> read) {
        return IntStream.range(0, training.featureCount())
                .filter(feature -> training.features().get(feature).size() == 1
                        && training.feature(feature).isWord())
                .mapToObj(feature -> training.feature(feature).name())
                .filter(read::contains)
                .sorted(Comparator.comparingInt(String::length).reversed())
                .toList();
    }

    /** For whoever has just saved the model. */
    public static void notice(Model model, Job job) {
        if (keepsRows(model)) {
            job.notice("The model file holds training rows, because its learner predicts from them. Share it only"
                    + " with those who may see the data.");
        }
        List<String> terms = model.provenance().singleRowTerms();
        if (!terms.isEmpty()) {
            job.notice("The model file names " + terms.size() + (terms.size() == 1 ? " term" : " terms")
                    + " that only one training row has: "
                    + String.join(", ", terms.subList(0, Math.min(terms.size(), MOST_NAMED)))
                    + (terms.size() > MOST_NAMED ? " and others" : "")
                    + ". If any is private, train with --min-word-count 2, or name it with --ignore.");
        }
    }

    private static boolean keepsRows(Model model) {
        if (model.scores() instanceof JointScores joint) {
            return joint.model() instanceof MlKnn;
        }
        return ((NodeScores) model.scores())
                .nodes().stream()
                        .map(Node::learner)
                        .filter(Objects::nonNull)
                        .distinct()
                        .anyMatch(KEEPS_ROWS.asPredicate());
    }
}
