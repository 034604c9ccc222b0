package mlfs.explorer.view;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import javax.swing.event.TreeModelListener;
import javax.swing.tree.TreeModel;
import javax.swing.tree.TreePath;
import mlfs.data.Hierarchy;

/**
 * The global set, then the labels under their parents. In a DAG a label stands under each of its parents, so nodes are
 * made only as they are opened: the paths can be very many.
 */
final class LabelTreeModel implements TreeModel {
    static final int GLOBAL_SET = -1;

    record LabelItem(int label, String name) {
        @Override
        public String toString() {
            return name;
        }
    }

    private final Hierarchy labels;
    private final LabelItem root = new LabelItem(-2, "");
    private final List<LabelItem> top = new ArrayList<>();

    LabelTreeModel(Hierarchy labels, boolean withGlobalSet) {
        this.labels = labels;
        if (withGlobalSet) {
            top.add(new LabelItem(GLOBAL_SET, "(global set)"));
        }
        top.addAll(nodes(IntStream.range(0, labels.size()).filter(label -> labels.parents(label).length == 0)));
    }

    private List<LabelItem> nodes(IntStream indexes) {
        return indexes.mapToObj(label -> new LabelItem(label, labels.name(label)))
                .toList();
    }

    private List<LabelItem> children(Object parent) {
        int label = ((LabelItem) parent).label();
        if (label < 0) {
            return parent == root ? top : List.of();
        }
        return nodes(IntStream.of(labels.children(label)));
    }

    @Override
    public Object getRoot() {
        return root;
    }

    @Override
    public Object getChild(Object parent, int index) {
        return children(parent).get(index);
    }

    @Override
    public int getChildCount(Object parent) {
        return children(parent).size();
    }

    @Override
    public boolean isLeaf(Object node) {
        return children(node).isEmpty();
    }

    @Override
    public int getIndexOfChild(Object parent, Object child) {
        return children(parent).indexOf(child);
    }

    @Override
    public void valueForPathChanged(TreePath path, Object value) {
        throw new UnsupportedOperationException("Labels cannot be renamed.");
    }

    @Override
    public void addTreeModelListener(TreeModelListener listener) {
        // The tree never changes.
    }

    @Override
    public void removeTreeModelListener(TreeModelListener listener) {
        // The tree never changes.
    }
}
