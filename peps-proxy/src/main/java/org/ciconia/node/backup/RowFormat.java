package org.ciconia.node.backup;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.ciconia.node.data.Rows;
import org.jspecify.annotations.Nullable;

/** Tables as bytes. A letter says what comes next. Backups hold this, so a letter's meaning never changes. */
record RowFormat(DataOutputStream out) implements Rows.Sink {
    @Override
    public void table(String name, List<String> columns) throws IOException {
        out.writeByte('T');
        out.writeUTF(name);
        out.writeInt(columns.size());
        for (String column : columns) {
            out.writeUTF(column);
        }
    }

    @Override
    public void row(List<@Nullable Object> values) throws IOException {
        out.writeByte('R');
        for (Object value : values) {
            write(value instanceof Boolean flag ? (Object) (flag ? 1 : 0) : value);
        }
    }

    static void read(DataInputStream in, Rows.Sink sink) throws IOException, SQLException {
        int width = 0;
        for (int next = in.read(); next != -1; next = in.read()) {
            if (next == 'T') {
                String name = in.readUTF();
                width = in.readInt();
                List<String> columns = new ArrayList<>();
                while (columns.size() < width) {
                    columns.add(in.readUTF());
                }
                sink.table(name, columns);
            } else {
                List<@Nullable Object> values = new ArrayList<>();
                while (values.size() < width) {
                    values.add(value(in));
                }
                sink.row(values);
            }
        }
    }

    private void write(@Nullable Object value) throws IOException {
        if (value == null) {
            out.writeByte('0');
        } else if (value instanceof String text) {
            write('s', text.getBytes(UTF_8));
        } else if (value instanceof byte[] bytes) {
            write('b', bytes);
        } else if (value instanceof Long || value instanceof Integer) {
            out.writeByte('i');
            out.writeLong(((Number) value).longValue());
        } else if (value instanceof Double || value instanceof Float) {
            out.writeByte('f');
            out.writeDouble(((Number) value).doubleValue());
        } else {
            throw new IOException("A backup cannot hold a " + value.getClass().getName());
        }
    }

    private void write(char kind, byte[] bytes) throws IOException {
        out.writeByte(kind);
        out.writeInt(bytes.length);
        out.write(bytes);
    }

    private static @Nullable Object value(DataInputStream in) throws IOException {
        int kind = in.readByte();
        return switch (kind) {
            case '0' -> null;
            case 's' -> new String(in.readNBytes(in.readInt()), UTF_8);
            case 'b' -> in.readNBytes(in.readInt());
            case 'i' -> Long.valueOf(in.readLong());
            case 'f' -> Double.valueOf(in.readDouble());
            default -> throw new IOException("A backup holds no value of kind " + kind);
        };
    }
}
