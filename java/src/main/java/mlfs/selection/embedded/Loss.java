package mlfs.selection.embedded;

/** The losses of LIBLINEAR's two primal solvers, as functions of a row's margin times its class, which is ±1. */
public enum Loss {
    LOGISTIC(0.5) {
        @Override
        public void differentiate(double[] margins, double[] costs, double[] slopes, double[] curvatures) {
            for (int row = 0; row < margins.length; row++) {
                double signedCost = costs[row];
                double wrong = 1 / (1 + Math.exp(signedCost > 0 ? margins[row] : -margins[row]));
                slopes[row] = -signedCost * wrong;
                curvatures[row] = Math.abs(signedCost) * wrong * (1 - wrong);
            }
        }

        @Override
        public double bestConstant(double negative, double positive) {
            return Math.log((positive + 1) / (negative + 1));
        }

        @Override
        public double steepness(double margin) {
            return 1 / (1 + Math.exp(margin));
        }

        @Override
        public double greatestCurvature(double steepness, double other) {
            boolean sameSide = steepness < 0.5 == other < 0.5;
            return sameSide ? Math.max(steepness * (1 - steepness), other * (1 - other)) + 1e-12 : 0.25;
        }
    },
    SQUARED_HINGE(2) {
        @Override
        public void differentiate(double[] margins, double[] costs, double[] slopes, double[] curvatures) {
            for (int row = 0; row < margins.length; row++) {
                double signedCost = costs[row];
                double shortfall = 1 - (signedCost > 0 ? margins[row] : -margins[row]);
                slopes[row] = shortfall > 0 ? -2 * signedCost * shortfall : 0;
                curvatures[row] = shortfall > 0 ? 2 * Math.abs(signedCost) : 0;
            }
        }

        @Override
        public double bestConstant(double negative, double positive) {
            return (positive - negative) / (positive + negative + 0.5);
        }

        @Override
        public double steepness(double margin) {
            return 2 * (1 - margin);
        }

        @Override
        public double greatestCurvature(double steepness, double other) {
            return 2;
        }
    };

    private final double steepnessAtZero;

    Loss(double steepnessAtZero) {
        this.steepnessAtZero = steepnessAtZero;
    }

    public double steepnessAtZero() {
        return steepnessAtZero;
    }

    /** Each row's first and second derivative by its margin. A row's cost carries its class as its sign. */
    public abstract void differentiate(double[] margins, double[] costs, double[] slopes, double[] curvatures);

    /** About the best bias without features, given each class's total cost: where a solver starts. */
    public abstract double bestConstant(double negative, double positive);

    /** How fast the loss falls at a margin. Where it is flat this is negative, as if it went on bending. */
    public abstract double steepness(double margin);

    /** The greatest second derivative between two points, each given by its {@link #steepness}. */
    public abstract double greatestCurvature(double steepness, double other);
}
