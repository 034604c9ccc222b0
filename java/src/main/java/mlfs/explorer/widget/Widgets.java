package mlfs.explorer.widget;

import java.awt.BorderLayout;
import java.awt.Component;
import java.awt.Dimension;
import java.awt.FlowLayout;
import java.awt.Font;
import java.awt.GridLayout;
import java.awt.Insets;
import javax.swing.BorderFactory;
import javax.swing.JButton;
import javax.swing.JComponent;
import javax.swing.JLabel;
import javax.swing.JPanel;
import javax.swing.JTable;
import javax.swing.JTextArea;
import javax.swing.UIManager;
import javax.swing.table.TableModel;
import javax.swing.text.DefaultCaret;

/** Small Swing parts that the tab's panels share. */
public final class Widgets {
    public static final int GAP = 4;

    private Widgets() {}

    /** Makes a label or renderer show a name that starts with {@code <html>} as it is. Call it before any text. */
    public static <T extends JComponent> T plain(T component) {
        component.putClientProperty("html.disable", true);
        return component;
    }

    /** Text that looks like a label, but wraps at the given width and is never markup. */
    public static JTextArea paragraph(String text, int columns) {
        JTextArea area = new JTextArea(0, columns);
        // A caret that follows the text would scroll a long form to its last paragraph.
        ((DefaultCaret) area.getCaret()).setUpdatePolicy(DefaultCaret.NEVER_UPDATE);
        area.setText(text);
        area.setEditable(false);
        area.setFocusable(false);
        area.setOpaque(false);
        area.setBorder(null);
        area.setLineWrap(true);
        area.setWrapStyleWord(true);
        area.setFont(UIManager.getFont("Label.font").deriveFont(Font.PLAIN));
        area.setBackground(new JLabel().getBackground());
        // A wrapping area knows its height only once it has a width.
        area.setSize(area.getPreferredSize().width, Short.MAX_VALUE);
        return area;
    }

    public static JButton button(String text, String tip, Runnable action) {
        JButton button = new JButton(text);
        button.setToolTipText(tip);
        button.addActionListener(event -> action.run());
        return button;
    }

    /** The components at their own widths, from the left. */
    public static JPanel row(Component... components) {
        JPanel row = new JPanel(new FlowLayout(FlowLayout.LEFT, GAP, 0));
        for (Component component : components) {
            row.add(component);
        }
        return row;
    }

    /** Buttons that share the width equally, so that a narrow window hides none. */
    public static JPanel sharing(JButton... buttons) {
        JPanel row = new JPanel(new GridLayout(1, 0, GAP, 0));
        for (JButton button : buttons) {
            button.setMargin(new Insets(2, 0, 2, 0));
            row.add(button);
        }
        return row;
    }

    /** A table whose cells are never markup, and do not touch. */
    public static JTable table(String name, TableModel model) {
        JTable table = new JTable(model);
        table.setName(name);
        table.setShowGrid(false);
        table.setIntercellSpacing(new Dimension(2 * GAP, 0));
        table.setFillsViewportHeight(true);
        table.getTableHeader().setReorderingAllowed(false);
        plain((JComponent) table.getDefaultRenderer(Object.class));
        return table;
    }

    /** {@code rest} takes the room that {@code fixed} leaves on its side, one of {@link BorderLayout}'s. */
    public static JPanel beside(Component fixed, String side, Component rest) {
        JPanel panel = new JPanel(new BorderLayout(GAP, GAP));
        panel.add(fixed, side);
        panel.add(rest, BorderLayout.CENTER);
        return panel;
    }

    public static <T extends JComponent> T titled(String title, T component) {
        component.setBorder(BorderFactory.createCompoundBorder(
                BorderFactory.createTitledBorder(title), BorderFactory.createEmptyBorder(0, GAP, 2, GAP)));
        return component;
    }

    public static <T extends JComponent> T padded(T component) {
        component.setBorder(BorderFactory.createEmptyBorder(GAP, GAP, GAP, GAP));
        return component;
    }
}
