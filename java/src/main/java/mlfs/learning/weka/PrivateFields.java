package mlfs.learning.weka;

import java.lang.reflect.Field;

/** Fills a Weka object with what its own training would have put there, so that a model holds no class of ours. */
final class PrivateFields {
    private PrivateFields() {}

    static Object get(Class<?> declaring, Object target, String name) throws ReflectiveOperationException {
        Field field = declaring.getDeclaredField(name);
        field.setAccessible(true);
        return field.get(target);
    }

    static void set(Class<?> declaring, Object target, String name, Object value) throws ReflectiveOperationException {
        Field field = declaring.getDeclaredField(name);
        field.setAccessible(true);
        field.set(target, value);
    }
}
