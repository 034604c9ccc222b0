package mlfs.explorer.widget;

import java.awt.Component;
import java.util.List;
import java.util.Optional;
import javax.swing.JTextArea;
import mlfs.common.Option;
import mlfs.common.Options;

/** Asks for the less common options, each beside its help. */
public final class OptionsDialog {
    private static final int HELP_COLUMNS = 36;

    private OptionsDialog() {}

    /** The new values of {@code asked}, unless the user cancels. */
    public static Optional<Options> ask(Component parent, String title, List<Option<?>> asked, Options current) {
        Form form = new Form();
        List<OptionField> fields = asked.stream().map(OptionField::new).toList();
        for (int i = 0; i < fields.size(); i++) {
            OptionField field = fields.get(i);
            Option<?> option = asked.get(i);
            field.show(current);
            JTextArea help =
                    Widgets.paragraph(option.help() + (option.repeatable() ? " One a line." : ""), HELP_COLUMNS);
            form.addRow(field.caption(), field.framed(), Widgets.padded(help));
        }
        return Dialogs.ask(parent, title, Dialogs.fitted(form), () -> {
            Options answer = Options.DEFAULTS;
            for (OptionField field : fields) {
                answer = field.addTo(answer);
            }
            return answer;
        });
    }
}
