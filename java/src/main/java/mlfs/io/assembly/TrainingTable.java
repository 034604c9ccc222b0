package mlfs.io.assembly;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import mlfs.common.InputException;
import mlfs.common.Job;
import mlfs.common.Options;
import mlfs.data.Column;
import mlfs.data.Dataset;
import mlfs.data.Feature;
import mlfs.data.Schema;
import mlfs.data.text.TextFeatures;
import mlfs.data.text.TextRecipe;
import mlfs.io.source.InputLimit;
import mlfs.io.source.Wording;
import mlfs.io.table.Field;
import mlfs.io.table.RawTable;
import mlfs.io.table.TableHeader;
import mlfs.io.table.UntypedColumn;

/** Makes a dataset of a table whose own cells decide its features. */
final class TrainingTable {
    private final LabelledTable labelled;
    private final RawTable table;
    private final ColumnRoles roles;
    private final Options options;
    private final Job job;
    private final ColumnNotices notices;
    private final List<Feature> features = new ArrayList<>();
    private final List<Column> columns = new ArrayList<>();

    TrainingTable(LabelledTable labelled, ColumnRoles roles, Options options, Job job) {
        this.labelled = labelled;
        this.table = labelled.table();
        this.roles = roles;
        this.options = options;
        this.job = job;
        this.notices = new ColumnNotices(job);
    }

    Dataset dataset(String name) {
        Map<String, List<String>> asides = new LinkedHashMap<>();
        roles.asides.forEach((typed, index) -> asides.put(typed, table.texts()[index]));
        roles.text.stream()
                .forEach(index -> asides.put(table.fields().get(index).name(), table.texts()[index]));
        for (int index = 0; index < table.fields().size(); index++) {
            job.checkCancelled();
            if (roles.text.get(index)) {
                addWords(index);
            } else if (roles.features.get(index)) {
                addFeature(index);
            }
            table.texts()[index] = null;
        }
        table.decimalMark().warnIfInDoubt(job);
        Schema schema = new Schema(features, labelled.hierarchy());
        Dataset data = new Dataset(name, schema, table.rowCount(), columns, labelled.labels(), table.weights(), asides);
        notices.give(data);
        return data;
    }

    private void addFeature(int index) {
        Field field = table.fields().get(index);
        if (field.isCoded()) {
            features.add(field.asFeature());
            columns.add(table.coded()[index]);
        } else if (field.type() != Field.Type.UNTYPED) {
            notices.leftOutByType(field);
        } else if (field.name().equals(Field.unnamed(index))) {
            if (!table.texts()[index].stream().allMatch(String::isEmpty)) {
                job.notice("Column " + (index + 1) + " has no name and is left out. Name it to make it a feature.");
            }
        } else {
            new UntypedColumn(table, index)
                    .infer()
                    .ifPresentOrElse(
                            typed -> {
                                features.add(typed.feature());
                                columns.add(typed.cells());
                                notices.inferred(typed, table.rowCount());
                            },
                            () -> notices.leftOutAsUnique(field));
        }
    }

    private void addWords(int index) {
        String column = table.fields().get(index).name();
        String place = roles.header.file() + ", the words of " + Wording.quoted(column);
        TextFeatures words = TextFeatures.of(column, table.texts()[index], TextRecipe.of(options, column), job);
        InputLimit.TEXT_FEATURES.check((long) features.size() + words.features().size(), place);
        for (Feature feature : words.features()) {
            int namesake = roles.header.exactly(feature.name());
            if (namesake != TableHeader.ABSENT && roles.features.get(namesake)) {
                throw new InputException(place + ": one would be named like the column "
                        + Wording.quoted(feature.name()) + ". Rename that column, or leave it out with --ignore.");
            }
        }
        features.addAll(words.features());
        columns.addAll(words.columns());
    }
}
