package mlfs.explorer;

import java.io.File;
import java.lang.reflect.Field;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import javax.swing.JFileChooser;
import weka.core.Memory;
import weka.gui.GUIChooserApp;
import weka.gui.Main;
import weka.gui.explorer.Explorer;
import weka.gui.explorer.PreprocessPanel;

/** The two things that the tab needs and Weka does not offer. If Weka's fields change, the tab does without them. */
final class WekaInternals {
    private static int heapUsers;
    private static List<Memory> paused = List.of();

    private WekaInternals() {}

    /** The file last chosen in the Preprocess tab, else the one that Weka was started with. */
    static Optional<Path> lastOpened(Explorer explorer) {
        return field(PreprocessPanel.class, "m_FileChooser", explorer.getPreprocessPanel(), JFileChooser.class)
                .map(JFileChooser::getSelectedFile)
                .or(WekaInternals::lastArgument)
                .filter(File::isFile)
                .map(file -> file.toPath().toAbsolutePath().normalize());
    }

    private static Optional<File> lastArgument() {
        // The main class or jar, then the arguments. Weka's launchers take one argument, the file.
        String[] command = System.getProperty("sun.java.command", "").split(" ", 2);
        return command.length == 2 ? Optional.of(new File(command[1])) : Optional.empty();
    }

    /**
     * Weka's launchers quit, with every result, as soon as 50 MB of heap are left, garbage included. While our work
     * runs it is better to let that work fail.
     */
    static synchronized void pauseMemoryMonitors() {
        if (heapUsers++ == 0) {
            paused = Stream.<Class<?>>of(Explorer.class, GUIChooserApp.class, Main.class)
                    .flatMap(launcher -> field(launcher, "m_Memory", null, Memory.class).stream())
                    .filter(Memory::isEnabled)
                    .toList();
            paused.forEach(monitor -> monitor.setEnabled(false));
        }
    }

    static void resumeMemoryMonitors() {
        if (new Memory().memoryIsLow()) {
            System.gc();
        }
        // A monitor reads the heap first and asks afterwards whether it is on, so it may still hold an old reading.
        LockSupport.parkNanos(TimeUnit.SECONDS.toNanos(1));
        synchronized (WekaInternals.class) {
            if (--heapUsers == 0) {
                paused.forEach(monitor -> monitor.setEnabled(true));
            }
        }
    }

    private static <T> Optional<T> field(Class<?> owner, String name, Object instance, Class<T> type) {
        try {
            Field field = owner.getDeclaredField(name);
            field.setAccessible(true);
            return Optional.ofNullable(field.get(instance))
                    .filter(type::isInstance)
                    .map(type::cast);
        } catch (ReflectiveOperationException e) {
            return Optional.empty();
        }
    }
}
