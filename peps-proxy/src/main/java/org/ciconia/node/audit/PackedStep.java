package org.ciconia.node.audit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.ciconia.node.audit.AuditRecord.AuditEvent;

/**
 * The records of one step of a login, in the bytes of one row. The MACs cover the records and not these bytes, so they verify
 * however they are stored.
 *
 * <p>Each record is the 8 bytes of its kind's id, the 32 of its MAC, its message's ID and its SHA-256. Each of those two texts is a
 * length byte with UTF-8, and then a length byte with the bytes that its hexadecimal ending spells.
 */
record PackedStep(List<Entry> entries) {
    /** One record that cannot verify. It stands in for damaged bytes, so that the rest of the trail can still be read. */
    static final PackedStep DAMAGED = new PackedStep(List.of(new Entry(0, "", "", "")));

    private static final HexFormat HEX = HexFormat.of();
    private static final int MAC_BYTES = 32;
    private static final int LONGEST_TEXT = 255;

    record Entry(long kind, String mac, String messageId, String sha256) {}

    /** A reference must be found by its index. A record of no login has words of its own, which would only fill the table of kinds. */
    static boolean canHold(List<AuditRecord> step) {
        AuditRecord first = step.get(0);
        return !first.what().login().isEmpty()
                && step.stream()
                        .allMatch(one -> one.at().equals(first.at())
                                && one.what().login().equals(first.what().login())
                                && one.what().reference().isEmpty()
                                && fits(one.what().messageId())
                                && fits(one.what().sha256()));
    }

    static PackedStep of(List<AuditRecord> step) {
        return new PackedStep(step.stream()
                .map(one -> new Entry(
                        RecordKinds.Kind.of(one.what()).id(),
                        one.mac(),
                        one.what().messageId(),
                        one.what().sha256()))
                .toList());
    }

    static PackedStep read(byte[] bytes) {
        ByteBuffer in = ByteBuffer.wrap(bytes);
        List<Entry> entries = new ArrayList<>();
        try {
            do {
                entries.add(new Entry(in.getLong(), HEX.formatHex(take(in, MAC_BYTES)), text(in), text(in)));
            } while (in.hasRemaining());
            return new PackedStep(entries);
        } catch (BufferUnderflowException e) {
            return DAMAGED;
        }
    }

    byte[] bytes() {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        for (Entry entry : entries) {
            out.writeBytes(ByteBuffer.allocate(Long.BYTES).putLong(entry.kind()).array());
            out.writeBytes(HEX.parseHex(entry.mac()));
            write(entry.messageId(), out);
            write(entry.sha256(), out);
        }
        return out.toByteArray();
    }

    /** @param last the row itself, which gives the instance, the time, the login and the number of the last record */
    List<AuditRecord> records(AuditRecord last, Map<Long, RecordKinds.Kind> kinds) {
        List<AuditRecord> records = new ArrayList<>();
        for (Entry entry : entries) {
            RecordKinds.Kind kind = kinds.getOrDefault(entry.kind(), RecordKinds.Kind.LOST);
            AuditEvent what = new AuditEvent(
                    last.what().login(),
                    kind.event(),
                    kind.party(),
                    kind.entityId(),
                    entry.messageId(),
                    entry.sha256(),
                    kind.outcome(),
                    "");
            long seq = last.seq() - entries.size() + records.size() + 1;
            records.add(new AuditRecord(last.instance(), seq, last.at(), what, entry.mac()));
        }
        return records;
    }

    private static boolean fits(String text) {
        return text.getBytes(UTF_8).length <= LONGEST_TEXT;
    }

    private static void write(String text, ByteArrayOutputStream out) {
        int hex = text.length();
        while (hex >= 2 && isHex(text.charAt(hex - 1)) && isHex(text.charAt(hex - 2))) {
            hex -= 2;
        }
        for (byte[] part : List.of(text.substring(0, hex).getBytes(UTF_8), HEX.parseHex(text, hex, text.length()))) {
            out.write(part.length);
            out.writeBytes(part);
        }
    }

    /** Capitals would not come back as they were. */
    private static boolean isHex(char digit) {
        return (digit >= '0' && digit <= '9') || (digit >= 'a' && digit <= 'f');
    }

    private static String text(ByteBuffer in) {
        String beginning = new String(take(in, Byte.toUnsignedInt(in.get())), UTF_8);
        return beginning + HEX.formatHex(take(in, Byte.toUnsignedInt(in.get())));
    }

    private static byte[] take(ByteBuffer in, int count) {
        byte[] bytes = new byte[count];
        in.get(bytes);
        return bytes;
    }
}
