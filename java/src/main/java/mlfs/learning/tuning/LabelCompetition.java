package mlfs.learning.tuning;

/** Superseded by {@link mlfs.learning.decision.Competition}. */
public record LabelCompetition(double strength, double usual) {}
