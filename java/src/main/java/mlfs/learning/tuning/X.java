package mlfs.learning.tuning;

public final class X {
    public static double d(String name, double usual) {
        String s = System.getProperty(name);
        return s == null ? usual : Double.parseDouble(s);
    }

    public static long passes, solves;
}
