package remote;

import java.awt.Component;
import java.awt.Container;
import java.awt.Dialog;
import java.awt.Rectangle;
import java.awt.Robot;
import java.awt.Toolkit;
import java.awt.Window;
import java.awt.datatransfer.DataFlavor;
import java.awt.event.MouseEvent;
import java.beans.PropertyEditor;
import java.io.BufferedReader;
import java.io.File;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.lang.reflect.Field;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import javax.swing.AbstractButton;
import javax.swing.JComboBox;
import javax.swing.JComponent;
import javax.swing.JFileChooser;
import javax.swing.JLabel;
import javax.swing.JList;
import javax.swing.JTabbedPane;
import javax.swing.JTable;
import javax.swing.JTree;
import javax.swing.MenuSelectionManager;
import javax.swing.SwingUtilities;
import javax.swing.border.CompoundBorder;
import javax.swing.border.TitledBorder;
import javax.swing.text.JTextComponent;
import weka.core.Utils;
import weka.gui.visualize.ThresholdVisualizePanel;

/**
 * Starts one of Weka's main classes, and works its windows for a test. Each line of input is a command and its
 * arguments, URL-encoded and separated by spaces, and gets one line in answer. It knows nothing of mlfs-weka, and
 * reaches only what is showing in the topmost window.
 */
public final class RemoteControl {
    private RemoteControl() {}

    public static void main(String[] args) throws Exception {
        PrintStream answers = new PrintStream(new FileOutputStream(FileDescriptor.out), true, StandardCharsets.UTF_8);
        System.setOut(System.err);
        Class.forName(System.getProperty("launcher"))
                .getMethod("main", String[].class)
                .invoke(null, (Object) args);
        BufferedReader commands = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        for (String line = commands.readLine(); line != null; line = commands.readLine()) {
            List<String> words = Stream.of(line.split(" ", -1))
                    .map(word -> URLDecoder.decode(word, StandardCharsets.UTF_8))
                    .toList();
            FutureTask<Object> task = new FutureTask<>(() -> obey(words.get(0), words.subList(1, words.size())));
            SwingUtilities.invokeLater(task);
            try {
                answers.println("ok " + URLEncoder.encode(String.valueOf(task.get()), StandardCharsets.UTF_8));
            } catch (ExecutionException e) {
                answers.println("no " + URLEncoder.encode(e.getCause().toString(), StandardCharsets.UTF_8));
            }
        }
        System.exit(0);
    }

    private static Object obey(String command, List<String> args) throws Exception {
        switch (command) {
            case "read":
                return textOf(find(args.get(0)));
            case "enabled":
                return find(args.get(0)).isEnabled();
            case "dialog":
                return top() instanceof Dialog dialog ? dialog.getTitle() : "";
            case "curve":
                return ((ThresholdVisualizePanel) find(ThresholdVisualizePanel.class.getName())).getROCString();
            case "message":
                return showing(JTextComponent.class)
                        .map(JTextComponent::getText)
                        .collect(Collectors.joining("\n"));
            case "clipboard":
                return Toolkit.getDefaultToolkit().getSystemClipboard().getData(DataFlavor.stringFlavor);
            case "markup":
                return markup();
            default:
                act(command, args);
                return "";
        }
    }

    private static void act(String command, List<String> args) throws Exception {
        switch (command) {
            case "press" -> press((AbstractButton) find(args.get(0)));
            case "set" -> set(find(args.get(0)), args.get(1));
            case "tab" ->
                showing(JTabbedPane.class)
                        .filter(tabs -> tabs.indexOfTab(args.get(0)) >= 0)
                        .filter(tabs -> tabs.isEnabledAt(tabs.indexOfTab(args.get(0))))
                        .limit(1)
                        .peek(tabs -> tabs.setSelectedIndex(tabs.indexOfTab(args.get(0))))
                        .findFirst()
                        .orElseThrow();
            case "file" -> {
                JFileChooser chooser = showing(JFileChooser.class).findFirst().orElseThrow();
                File[] files = args.stream().map(File::new).toArray(File[]::new);
                chooser.setSelectedFile(files[0]);
                if (chooser.isMultiSelectionEnabled()) {
                    chooser.setSelectedFiles(files);
                }
                SwingUtilities.invokeLater(chooser::approveSelection);
            }
            case "menu" -> {
                JList<?> list = (JList<?>) find(args.get(0));
                int y = list.indexToLocation(list.getSelectedIndex()).y + 2;
                list.dispatchEvent(
                        new MouseEvent(list, MouseEvent.MOUSE_CLICKED, 0, 0, 2, y, 1, false, MouseEvent.BUTTON3));
            }
            case "close" -> top().dispose();
            case "resize" -> top().setBounds(0, 0, Integer.parseInt(args.get(0)), Integer.parseInt(args.get(1)));
            case "photograph" -> {
                Rectangle all = Stream.of(Window.getWindows())
                        .filter(Window::isShowing)
                        .map(Window::getBounds)
                        .reduce(Rectangle::union)
                        .orElseThrow();
                ImageIO.write(new Robot().createScreenCapture(all), "png", new File(args.get(0)));
            }
            default -> throw new IllegalArgumentException("No command " + command);
        }
    }

    /** Later, because a button may open a dialog, and then does not return. */
    private static void press(AbstractButton button) {
        if (!button.isEnabled()) {
            throw new IllegalStateException(button.getText() + " is disabled");
        }
        MenuSelectionManager.defaultManager().clearSelectedPath();
        SwingUtilities.invokeLater(() -> button.doClick(0));
    }

    private static void set(Component component, String value) throws Exception {
        if (component instanceof JTextComponent text) {
            text.setText(value);
        } else if (component instanceof JComboBox<?> list) {
            list.setSelectedItem(value);
            if (!value.equals(list.getSelectedItem())) {
                throw new IllegalArgumentException("No item " + value);
            }
        } else if (component instanceof JList<?> list) {
            list.setSelectedIndex(Integer.parseInt(value));
        } else if (component instanceof JTree tree) {
            tree.setSelectionRow(Integer.parseInt(value));
            tree.expandRow(Integer.parseInt(value));
        } else if (component instanceof JTable table) {
            table.clearSelection();
            Stream.of(value.split(",")).map(Integer::valueOf).forEach(row -> table.addRowSelectionInterval(row, row));
        } else {
            enterConfiguration(component, value);
        }
    }

    /** What "Enter configuration..." does in the menu of Weka's object editor. */
    private static void enterConfiguration(Component panel, String commandLine) throws Exception {
        String[] words = Utils.splitOptions(commandLine);
        String name = words[0];
        words[0] = "";
        Field editor = panel.getClass().getDeclaredField("m_Editor");
        editor.setAccessible(true);
        ((PropertyEditor) editor.get(panel)).setValue(Utils.forName(Object.class, name, words));
    }

    private static String textOf(Component component) {
        if (component instanceof JList<?> list) {
            return lines(list.getModel().getSize(), row -> list.getModel().getElementAt(row));
        }
        if (component instanceof JTree tree) {
            return lines(
                    tree.getRowCount(),
                    row -> "  ".repeat(tree.getPathForRow(row).getPathCount() - 2)
                            + tree.getPathForRow(row).getLastPathComponent());
        }
        if (component instanceof JTable table) {
            return lines(table.getRowCount(), row -> IntStream.range(0, table.getColumnCount())
                    .mapToObj(column -> String.valueOf(table.getValueAt(row, column)))
                    .collect(Collectors.joining("\t")));
        }
        if (component instanceof JLabel label) {
            return label.getText();
        }
        return component instanceof JTextComponent text ? text.getText() : "";
    }

    private static String lines(int count, IntFunction<Object> line) {
        return IntStream.range(0, count).mapToObj(line).map(String::valueOf).collect(Collectors.joining("\n"));
    }

    /** How many labels, table cells and tree rows Swing would draw as HTML. */
    private static long markup() {
        List<Boolean> drawn = new ArrayList<>();
        showing(JLabel.class).forEach(label -> drawn.add(isHtml(label)));
        showing(JTable.class).forEach(table -> {
            for (int row = 0; row < table.getRowCount(); row++) {
                for (int column = 0; column < table.getColumnCount(); column++) {
                    drawn.add(isHtml(table.prepareRenderer(table.getCellRenderer(row, column), row, column)));
                }
            }
        });
        showing(JTree.class).forEach(tree -> {
            for (int row = 0; row < tree.getRowCount(); row++) {
                Object node = tree.getPathForRow(row).getLastPathComponent();
                drawn.add(isHtml(tree.getCellRenderer()
                        .getTreeCellRendererComponent(tree, node, false, false, true, row, false)));
            }
        });
        return drawn.stream().filter(html -> html).count();
    }

    private static boolean isHtml(Component component) {
        return ((JComponent) component).getClientProperty("html") != null;
    }

    /** By its name, a button's text, a border's title, or its class. */
    private static Component find(String key) {
        return showing(JComponent.class)
                .filter(component -> key.equals(component.getName())
                        || key.equals(component.getClass().getName())
                        || component instanceof AbstractButton button && key.equals(button.getText())
                        || component.getBorder() instanceof CompoundBorder border
                                && border.getOutsideBorder() instanceof TitledBorder titled
                                && key.equals(titled.getTitle()))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("Nothing is showing as " + key));
    }

    private static <T> Stream<T> showing(Class<T> type) {
        return within(top()).filter(type::isInstance).map(type::cast);
    }

    private static Stream<Component> within(Component component) {
        Stream<Component> below = component instanceof Container container
                ? Stream.of(container.getComponents())
                        .filter(Component::isShowing)
                        .flatMap(RemoteControl::within)
                : Stream.empty();
        return Stream.concat(Stream.of(component), below);
    }

    private static Window top() {
        return Stream.of(Window.getWindows())
                .filter(Window::isShowing)
                .reduce((earlier, later) -> earlier instanceof Dialog && !(later instanceof Dialog) ? earlier : later)
                .orElseThrow();
    }
}
