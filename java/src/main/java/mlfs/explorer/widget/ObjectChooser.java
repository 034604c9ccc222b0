package mlfs.explorer.widget;

import java.awt.BorderLayout;
import java.awt.Color;
import java.awt.Component;
import java.awt.Dimension;
import java.awt.Graphics;
import java.util.List;
import javax.swing.ButtonGroup;
import javax.swing.JComboBox;
import javax.swing.JComponent;
import javax.swing.JLayer;
import javax.swing.JPanel;
import javax.swing.JRadioButton;
import javax.swing.SwingUtilities;
import javax.swing.plaf.LayerUI;
import mlfs.common.Option;
import mlfs.common.WekaObjects;
import weka.gui.GenericObjectEditor;
import weka.gui.PropertyPanel;

/** Chooses a scorer or a learner: the default, another of ours by name, or any of Weka's in Weka's own editor. */
@SuppressWarnings("serial")
public final class ObjectChooser extends JPanel {
    private final Option<?> option;
    private final JRadioButton byDefault;
    private final JRadioButton byName = new JRadioButton();
    private final JComboBox<String> others;
    private final JRadioButton fromWeka = new JRadioButton("Weka:");
    private final GenericObjectEditor editor = new GenericObjectEditor();
    private final PropertyPanel editorPanel;

    /** {@code unnamed} is the caption of the first choice, which gives the option no value. */
    public ObjectChooser(Option<?> option, String unnamed, List<String> names, Class<?> type, Object first) {
        super(new BorderLayout());
        this.option = option;
        byDefault = new JRadioButton(unnamed, true);
        others = new JComboBox<>(
                names.stream().filter(name -> !name.equals(unnamed)).toArray(String[]::new));
        others.setName(option.name() + "-names");
        others.setMaximumRowCount(others.getItemCount());
        others.addActionListener(event -> byName.setSelected(true));
        byName.getAccessibleContext().setAccessibleName("Another " + option.name() + " by name");
        List.of(byDefault, byName, fromWeka).forEach(new ButtonGroup()::add);

        fromWeka.addItemListener(event -> repaint());

        editor.setClassType(type);
        editor.setValue(first);
        editor.addPropertyChangeListener(event -> {
            fromWeka.setSelected(true);
            repaint();
        });
        editorPanel = new PropertyPanel(editor);
        editorPanel.setName(option.name());
        editorPanel.setMinimumSize(new Dimension(0, 0));
        add(Widgets.row(byDefault, byName, others), BorderLayout.WEST);
        add(Widgets.beside(fromWeka, BorderLayout.WEST, new JLayer<>(editorPanel, new Veil())), BorderLayout.CENTER);
    }

    /** Pales the editor's line while a name is chosen instead. Using the editor chooses it. */
    private final class Veil extends LayerUI<PropertyPanel> {
        @Override
        public void paint(Graphics graphics, JComponent layer) {
            super.paint(graphics, layer);
            if (!fromWeka.isSelected() || !isEnabled()) {
                Color ground = getBackground();
                graphics.setColor(new Color(ground.getRed(), ground.getGreen(), ground.getBlue(), 160));
                Component line =
                        SwingUtilities.getDeepestComponentAt(editorPanel, layer.getWidth() - 1, layer.getHeight() / 2);
                if (line != null) {
                    graphics.fillRect(line.getX(), 0, line.getWidth(), layer.getHeight());
                }
            }
        }
    }

    /** Lines its controls up with those  of another chooser. */
    public void alignWith(ObjectChooser chooser) {
        align(byDefault, chooser.byDefault);
        align(others, chooser.others);
    }

    private static void align(JComponent one, JComponent other) {
        Dimension size =
                (one.getPreferredSize().width > other.getPreferredSize().width ? one : other).getPreferredSize();
        one.setPreferredSize(size);
        other.setPreferredSize(size);
    }

    public void onChange(Runnable action) {
        byName.addItemListener(event -> action.run());
        fromWeka.addItemListener(event -> action.run());
        others.addItemListener(event -> action.run());
    }

    /** The name that is chosen, or the default if it is one of Weka's objects. */
    public String name() {
        return isEnabled() && byName.isSelected() ? (String) others.getSelectedItem() : option.fallback();
    }

    /** Whether anything but the first choice is chosen. */
    public boolean isNamed() {
        return isEnabled() && !byDefault.isSelected();
    }

    /** The choice as the command line spells it. Both then make the object from the same text. */
    public String text() {
        if (isEnabled() && fromWeka.isSelected()) {
            editorPanel.addToHistory();
            return WekaObjects.commandLine(editor.getValue());
        }
        return name();
    }

    @Override
    public void setEnabled(boolean enabled) {
        super.setEnabled(enabled);
        List.of(byDefault, byName, others, fromWeka, editorPanel).forEach(control -> control.setEnabled(enabled));
    }
}
