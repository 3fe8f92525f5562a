package org.ciconia.common.table;

import java.io.StringReader;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.ciconia.common.CommandFailure;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;

/** A list of mappings, perhaps under one heading. Values stay as typed: NO is Norway, and 007 keeps its zeros. */
final class YamlRows {
    /** A mapping can hold itself through an alias, and this limit ends the recursion. */
    private static final int LONGEST_PREFIX = 20;

    private YamlRows() {}

    static List<Row> read(Path file, String text) {
        Node root = compose(file, text);
        if (root instanceof MappingNode heading && heading.getValue().size() == 1) {
            root = heading.getValue().get(0).getValueNode();
        }
        if (!(root instanceof SequenceNode list)) {
            throw new CommandFailure(file + " must hold a list, with each record beginning with '- '");
        }
        return list.getValue().stream().map(item -> row(file, item)).toList();
    }

    /** A mapping, with nested names joined by dots and lists by commas. */
    static Map<String, String> pairs(Path file, String text) {
        if (!(compose(file, text) instanceof MappingNode root)) {
            throw new CommandFailure(file + " must hold 'name: value' lines, with a space after each colon");
        }
        Map<String, String> pairs = new LinkedHashMap<>();
        addPairs(file, "", root, pairs);
        return pairs;
    }

    private static void addPairs(Path file, String prefix, MappingNode mapping, Map<String, String> pairs) {
        for (NodeTuple pair : mapping.getValue()) {
            String name = prefix + plain(file, pair.getKeyNode());
            Node value = pair.getValueNode();
            if (value instanceof MappingNode nested && prefix.length() < LONGEST_PREFIX) {
                addPairs(file, name + ".", nested, pairs);
                continue;
            }
            List<Node> items = value instanceof SequenceNode list ? list.getValue() : List.of(value);
            if (pairs.put(name, items.stream().map(item -> plain(file, item)).collect(Collectors.joining(",")))
                    != null) {
                throw new Row(file, value.getStartMark().getLine() + 1L).problem("'" + name + "' is given twice");
            }
        }
    }

    private static String plain(Path file, Node node) {
        if (node instanceof ScalarNode scalar) {
            return scalar.getValue();
        }
        throw new Row(file, node.getStartMark().getLine() + 1L)
                .problem("expected a plain value. Put quotes around one that begins with [ or {");
    }

    private static @Nullable Node compose(Path file, String text) {
        LoaderOptions options = new LoaderOptions();
        options.setCodePointLimit(Math.max(1, text.length()));
        try {
            return new Yaml(options).compose(new StringReader(text));
        } catch (YAMLException e) {
            throw new CommandFailure(file + " is not valid YAML: " + e.getMessage(), e);
        }
    }

    private static Row row(Path file, Node item) {
        Row row = new Row(file, item.getStartMark().getLine() + 1L);
        if (!(item instanceof MappingNode mapping)) {
            throw row.problem("expected 'name: value' pairs");
        }
        for (NodeTuple pair : mapping.getValue()) {
            if (!(pair.getKeyNode() instanceof ScalarNode name && pair.getValueNode() instanceof ScalarNode value)) {
                throw row.problem("each name must have one plain value");
            }
            row.put(name.getValue(), value.getTag().equals(Tag.NULL) ? "" : value.getValue());
        }
        return row;
    }
}
