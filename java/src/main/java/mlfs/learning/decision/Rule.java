package mlfs.learning.decision;

/** The part of a model that decides which labels a row gets, from its scores. */
public sealed interface Rule permits Thresholds, TopN, MetaLabeler {
    /** Those that it decides by, or else those that the model returns to when it is given a threshold. */
    Thresholds thresholds();

    /** What asks for such a rule. */
    Decision decision();

    /**
     * Whether a row's first labels are those with the highest {@link Confidences}, as in model files before format 3.
     */
    default boolean ranksByConfidence() {
        return false;
    }
}
