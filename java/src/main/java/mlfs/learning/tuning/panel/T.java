package mlfs.learning.tuning.panel;

final class T {
    static double d(String name, double usual) {
        String s = System.getProperty("p." + name);
        return s == null ? usual : Double.parseDouble(s);
    }
}
