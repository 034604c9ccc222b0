package mlfs.learning.tuning;

/**
 * How a candidate did for one label in the inner cross-validation.
 *
 * @param bins each training row's held-out margin, as a bin of {@link Outcomes}; negative where there is none
 * @param loss the held-out log-loss once calibrated, which ranks candidates more steadily than F does
 */
record Trial(Candidate candidate, short[] bins, double loss) {}
