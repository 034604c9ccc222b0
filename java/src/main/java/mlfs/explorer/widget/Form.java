package mlfs.explorer.widget;

import java.awt.Component;
import java.awt.GridBagConstraints;
import java.awt.GridBagLayout;
import java.awt.Insets;
import javax.swing.JLabel;
import javax.swing.JPanel;

/** Rows of components in aligned columns. A row's last component takes the rest of the width. */
@SuppressWarnings("serial")
public class Form extends JPanel {
    private int rows;

    public Form() {
        super(new GridBagLayout());
    }

    /** Returns the caption's label. */
    public final JLabel addRow(String caption, Component... components) {
        JLabel label = new JLabel(caption);
        label.setLabelFor(components[0]);
        place(label, 0, false);
        for (int i = 0; i < components.length; i++) {
            place(components[i], i + 1, i == components.length - 1);
        }
        rows++;
        return label;
    }

    public final void addRow(Component first, Component... others) {
        place(first, 0, others.length == 0);
        for (int i = 0; i < others.length; i++) {
            place(others[i], i + 1, i == others.length - 1);
        }
        rows++;
    }

    private void place(Component component, int column, boolean last) {
        GridBagConstraints cell = new GridBagConstraints();
        cell.gridx = column;
        cell.gridy = rows;
        cell.gridwidth = last ? GridBagConstraints.REMAINDER : 1;
        cell.weightx = last ? 1 : 0;
        cell.fill = GridBagConstraints.HORIZONTAL;
        cell.insets = new Insets(1, column == 0 ? 0 : 2 * Widgets.GAP, 1, 0);
        add(component, cell);
    }
}
