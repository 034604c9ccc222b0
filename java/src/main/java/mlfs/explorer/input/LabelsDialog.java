package mlfs.explorer.input;

import java.awt.BorderLayout;
import java.awt.Component;
import java.awt.Dimension;
import java.io.File;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.IntStream;
import javax.swing.ButtonGroup;
import javax.swing.JRadioButton;
import javax.swing.JScrollPane;
import javax.swing.JTable;
import javax.swing.JTextField;
import javax.swing.SwingUtilities;
import javax.swing.table.DefaultTableModel;
import mlfs.common.InputException;
import mlfs.explorer.widget.Dialogs;
import mlfs.explorer.widget.Form;
import mlfs.explorer.widget.Widgets;
import mlfs.io.DataFiles;

/** Asks which columns are labels. */
final class LabelsDialog {
    /** An XML file, or else the ticked columns. With neither, the data's own declaration holds. */
    record Choice(String xml, List<String> ticked) {
        static final Choice DECLARED = new Choice("", List.of());

        /** The values of {@code --labels}: a count where that says the same as the names. */
        List<String> texts(List<String> columns) {
            if (ticked.isEmpty()) {
                return xml.isEmpty() ? List.of() : List.of(xml);
            }
            OptionalInt count = DataFiles.labelCount(columns, ticked);
            if (count.isPresent()) {
                return List.of(Integer.toString(count.getAsInt()));
            }
            // Given once, a name such as 7 or a.xml would be read as a count or a file.
            boolean ambiguous = ticked.size() == 1 && ticked.get(0).matches("(?is)[+-]?\\d+|.*\\.xml.*");
            return ambiguous ? List.of(ticked.get(0), ticked.get(0)) : ticked;
        }
    }

    private static final int TICK = 0;

    private final List<String> columns;
    private final JRadioButton declared = new JRadioButton("As declared: by the XML beside the data, or by its header");
    private final JRadioButton fromXml = new JRadioButton("From a MULAN XML file");
    private final JRadioButton ticked = new JRadioButton("The ticked columns, without a hierarchy");
    private final JTextField xml = new JTextField();
    private final JTable table;
    private final Form form = new Form();

    /** {@code labels} are those in use, which start out ticked. */
    LabelsDialog(List<String> columns, Collection<String> labels, Choice current) {
        this.columns = columns;
        ButtonGroup group = new ButtonGroup();
        List.of(declared, fromXml, ticked).forEach(group::add);
        boolean byTicks = !current.ticked().isEmpty() || labels.isEmpty() && !columns.isEmpty();
        (!current.xml().isEmpty() ? fromXml : byTicks ? ticked : declared).setSelected(true);
        xml.setText(current.xml());
        xml.setName("xml");
        table = table(Set.copyOf(current.ticked().isEmpty() ? labels : current.ticked()));

        JScrollPane scroller = new JScrollPane(table);
        scroller.setPreferredSize(new Dimension(460, 240));
        int first = IntStream.range(0, columns.size())
                .filter(this::isTicked)
                .findFirst()
                .orElse(0);
        SwingUtilities.invokeLater(() -> table.scrollRectToVisible(table.getCellRect(Math.max(0, first - 2), TICK, true)
                .union(table.getCellRect(Math.min(columns.size() - 1, first + 8), TICK, true))));
        form.addRow(declared);
        form.addRow(fromXml, Widgets.beside(Widgets.button("Browse...", null, this::browse), BorderLayout.EAST, xml));
        form.addRow(ticked);
        form.addRow(scroller);
        form.addRow(Widgets.row(
                Widgets.button(
                        "Tick selected",
                        "Select a range with Shift first",
                        () -> tick(IntStream.of(table.getSelectedRows()), true)),
                Widgets.button("Untick all", null, () -> tick(IntStream.range(0, columns.size()), false))));
    }

    @SuppressWarnings("serial")
    private JTable table(Set<String> labels) {
        Object[][] rows = IntStream.range(0, columns.size())
                .mapToObj(i -> new Object[] {labels.contains(columns.get(i)), i + 1, columns.get(i)})
                .toArray(Object[][]::new);
        JTable made = Widgets.table("columns", new DefaultTableModel(rows, new String[] {"Label", "No.", "Column"}) {
            @Override
            public Class<?> getColumnClass(int column) {
                return List.of(Boolean.class, Integer.class, String.class).get(column);
            }

            @Override
            public boolean isCellEditable(int row, int column) {
                return column == TICK;
            }
        });

        made.getColumnModel().getColumn(0).setMaxWidth(60);
        made.getColumnModel().getColumn(1).setMaxWidth(60);
        made.getModel().addTableModelListener(event -> ticked.setSelected(true));
        return made;
    }

    private boolean isTicked(int row) {
        return (Boolean) table.getValueAt(row, TICK);
    }

    private void tick(IntStream rows, boolean on) {
        rows.forEach(row -> table.setValueAt(on, row, TICK));
    }

    private void browse() {
        Dialogs.open(form, "MULAN XML file", false).forEach(file -> {
            xml.setText(file.toString());
            fromXml.setSelected(true);
        });
    }

    Optional<Choice> ask(Component parent) {
        return Dialogs.ask(parent, "Labels", form, this::choice);
    }

    private Choice choice() {
        if (declared.isSelected()) {
            return Choice.DECLARED;
        }
        if (fromXml.isSelected()) {
            if (!xml.getText().matches("(?is).*\\.xml(\\.gz|\\.bz2)?")) {
                throw new InputException("No XML file is named. Press \"Browse...\" and choose one that ends in .xml.");
            }
            return new Choice(new File(xml.getText()).getAbsolutePath(), List.of());
        }
        List<String> names = IntStream.range(0, columns.size())
                .filter(this::isTicked)
                .mapToObj(columns::get)
                .toList();
        if (names.isEmpty() || names.size() == columns.size()) {
            throw new InputException("Tick at least one column as a label, and leave at least one as a feature.");
        }
        return new Choice("", names);
    }
}
