package mlfs.explorer.widget;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javax.swing.JCheckBox;
import javax.swing.JComboBox;
import javax.swing.JComponent;
import javax.swing.JScrollPane;
import javax.swing.JTextArea;
import javax.swing.JTextField;
import javax.swing.text.JTextComponent;
import mlfs.common.Option;
import mlfs.common.Options;

/** The control for one option, made from its entry in an option table. */
public final class OptionField {
    private static final String UNSET = "(default)";
    private static final int COLUMNS = 8;

    private final Option<?> option;
    private final JComponent control;
    private final Supplier<String> getter;
    private final Consumer<String> setter;

    /** What the control holds while the option is not given. */
    private String unsaid;

    public OptionField(Option<?> option) {
        this.option = option;
        if (option.isFlag()) {
            JCheckBox box = new JCheckBox();
            control = box;
            getter = () -> Boolean.toString(box.isSelected());
            setter = text -> box.setSelected(Boolean.parseBoolean(text));
        } else if (option.valueLabel().matches("[a-z][^|]*(\\|[a-z][^|]*)+")) {
            List<String> choices = new ArrayList<>(option.fallback() == null ? List.of(UNSET) : List.of());
            choices.addAll(List.of(option.valueLabel().split("\\|")));
            JComboBox<String> list = new JComboBox<>(choices.toArray(String[]::new));
            control = list;
            getter = () -> UNSET.equals(list.getSelectedItem()) ? "" : (String) list.getSelectedItem();
            setter = text -> list.setSelectedItem(text.isEmpty() ? UNSET : text);
        } else {
            JTextComponent typed = option.repeatable() ? new JTextArea(2, COLUMNS) : new JTextField(COLUMNS);
            control = typed;
            getter = typed::getText;
            setter = typed::setText;
        }
        control.setName(option.name());
        control.setToolTipText(option.help());
        unsaid = Objects.requireNonNullElse(option.fallback(), "");
        show(Options.DEFAULTS);
    }

    /** Starts it empty, for an option whose default value means something else when it is given. */
    public void startBlank() {
        unsaid = "";
        setter.accept("");
    }

    /** The option's name as a caption: {@code label-list} is "Label list". */
    public String caption() {
        String words = option.name().replace('-', ' ');
        return words.length() == 1 ? words : words.substring(0, 1).toUpperCase(Locale.ROOT) + words.substring(1);
    }

    public JComponent control() {
        return control;
    }

    /** The control, ready to be laid out. Call this once. */
    JComponent framed() {
        return control instanceof JTextArea ? new JScrollPane(control) : control;
    }

    public void show(Options options) {
        setter.accept(String.join("\n", options.texts(option)));
    }

    public void onChange(Runnable action) {
        if (control instanceof JComboBox<?> list) {
            list.addActionListener(event -> action.run());
        } else if (control instanceof JCheckBox box) {
            box.addItemListener(event -> action.run());
        } else {
            // The caret moves with every edit.
            ((JTextComponent) control).addCaretListener(event -> action.run());
        }
    }

    /** Whether it applies and holds anything, even a value that is only half typed. */
    public boolean isFilled() {
        return control.isEnabled() && !getter.get().isBlank();
    }

    /** The options with this one's value. A default is left unsaid, and so is a disabled control's value. */
    public Options addTo(Options options) {
        String text = getter.get();
        if (!control.isEnabled() || text.equals(unsaid)) {
            return options;
        }
        return options.withTexts(
                option,
                option.repeatable()
                        ? text.lines().filter(line -> !line.isBlank()).toList()
                        : List.of(text));
    }
}
