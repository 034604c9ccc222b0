package mlfs.common;

/** The parabola through three evenly spaced values, at -1, 0 and 1, of which the middle one is the lowest. */
public record Parabola(double before, double middle, double after) {
    public double lowestAt() {
        double curvature = before - 2 * middle + after;
        return curvature > 0 ? (before - after) / (2 * curvature) : 0;
    }

    public double lowest() {
        return middle - (before - after) * lowestAt() / 4;
    }
}
