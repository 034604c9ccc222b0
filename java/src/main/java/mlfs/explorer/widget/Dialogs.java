package mlfs.explorer.widget;

import java.awt.BorderLayout;
import java.awt.Component;
import java.awt.Dimension;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javax.swing.JComponent;
import javax.swing.JFileChooser;
import javax.swing.JOptionPane;
import javax.swing.JScrollPane;
import javax.swing.JTextArea;
import mlfs.common.InputException;
import weka.gui.WekaFileChooser;
import weka.gui.explorer.ExplorerDefaults;

/** Messages, questions and file choosers. No text that they show is taken for markup. */
public final class Dialogs {
    private static final int MESSAGE_COLUMNS = 42;
    private static final int TALLEST = 480;

    private static File folder = new File(ExplorerDefaults.getInitialDirectory());

    private Dialogs() {}

    public static void error(Component parent, String title, String message) {
        JOptionPane.showMessageDialog(parent, message(message), title, JOptionPane.ERROR_MESSAGE);
    }

    public static boolean confirm(Component parent, String title, String question) {
        return JOptionPane.showConfirmDialog(parent, message(question), title, JOptionPane.OK_CANCEL_OPTION)
                == JOptionPane.OK_OPTION;
    }

    /** Shows a form until {@code answer} accepts what is in it, or the user cancels. */
    public static <T> Optional<T> ask(Component parent, String title, JComponent form, Supplier<T> answer) {
        while (JOptionPane.showConfirmDialog(
                        parent, form, title, JOptionPane.OK_CANCEL_OPTION, JOptionPane.PLAIN_MESSAGE)
                == JOptionPane.OK_OPTION) {
            try {
                return Optional.of(answer.get());
            } catch (InputException e) {
                error(parent, title, e.getMessage());
            }
        }
        return Optional.empty();
    }

    private static JComponent message(String text) {
        JTextArea paragraph = Widgets.paragraph(text, MESSAGE_COLUMNS);
        paragraph.setFocusable(true);
        return fitted(paragraph);
    }

    /** The content, scrolling if it would not fit on a small screen. */
    static JComponent fitted(JComponent content) {
        Dimension size = content.getPreferredSize();
        if (size.height <= TALLEST) {
            return content;
        }
        JScrollPane scroller = new JScrollPane(content);
        scroller.setBorder(null);
        scroller.getVerticalScrollBar().setUnitIncrement(16);
        scroller.setPreferredSize(
                new Dimension(size.width + scroller.getVerticalScrollBar().getPreferredSize().width, TALLEST));
        return scroller;
    }

    /** Empty if the user cancels. */
    public static List<Path> open(Component parent, String title, boolean several) {
        JFileChooser chooser = chooser(title);
        chooser.setMultiSelectionEnabled(several);
        return opened(parent, chooser);
    }

    /** One file, with a further question beside the list. */
    public static Optional<Path> open(Component parent, String title, JComponent question) {
        JFileChooser chooser = chooser(title);
        JComponent bookmarks = chooser.getAccessory();
        chooser.setAccessory(null);
        chooser.setAccessory(bookmarks == null ? question : Widgets.beside(question, BorderLayout.SOUTH, bookmarks));
        return opened(parent, chooser).stream().findFirst();
    }

    private static List<Path> opened(Component parent, JFileChooser chooser) {
        boolean several = chooser.isMultiSelectionEnabled();
        if (chooser.showOpenDialog(parent) != JFileChooser.APPROVE_OPTION) {
            return List.of();
        }
        folder = chooser.getCurrentDirectory();
        return (several ? Stream.of(chooser.getSelectedFiles()) : Stream.of(chooser.getSelectedFile()))
                .map(file -> file.toPath().toAbsolutePath())
                .toList();
    }

    public static Optional<Path> save(Component parent, String title, String suggestedName) {
        JFileChooser chooser = chooser(title);
        chooser.setSelectedFile(new File(suggestedName));
        while (chooser.showSaveDialog(parent) == JFileChooser.APPROVE_OPTION) {
            folder = chooser.getCurrentDirectory();
            Path file = chooser.getSelectedFile().toPath().toAbsolutePath();
            if (!Files.exists(file) || confirm(parent, title, file + " exists. Replace it?")) {
                return Optional.of(file);
            }
        }
        return Optional.empty();
    }

    private static JFileChooser chooser(String title) {
        JFileChooser chooser = new WekaFileChooser(folder);
        chooser.setDialogTitle(title);
        return chooser;
    }
}
