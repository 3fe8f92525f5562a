package org.ciconia.node.backup;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.ciconia.node.data.OwnerOnly;
import org.ciconia.node.data.Rows;
import org.ciconia.node.identifier.Secrets;
import org.ciconia.web.settings.Settings;

/** A line that names the format, a line that stands for the node's secrets, the tables in gzip, and a MAC of it all. */
record BackupFile(Path file, Secrets secrets) {
    private static final String KIND = "Ciconia backup ";
    private static final String FORMAT = KIND + "1\n";
    private static final int MAC_BYTES = 64;
    private static final int BUFFER = 1 << 16;

    /** @param schema the number of the last migration that the tables had seen */
    record Header(String schema, Instant madeAt) {}

    interface Content {
        void writeTo(Rows.Sink sink) throws IOException, SQLException;
    }

    interface Reader {
        void read(Header header, Content content) throws IOException, SQLException;
    }

    void write(Header header, Content content) throws IOException, SQLException {
        Path draft = OwnerOnly.draftFor(file);
        try {
            MessageDigest digest = sha256();
            try (OutputStream raw = new DigestOutputStream(Files.newOutputStream(draft), digest)) {
                raw.write(opening());
                try (DataOutputStream out =
                        new DataOutputStream(new BufferedOutputStream(new GZIPOutputStream(raw, BUFFER), BUFFER))) {
                    out.writeUTF(header.schema());
                    out.writeLong(header.madeAt().toEpochMilli());
                    content.writeTo(new RowFormat(out));
                }
            }
            Files.write(draft, macOf(digest), StandardOpenOption.APPEND);
            OwnerOnly.publish(draft, file);
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    /** Returns the file's SHA-256, if it is whole and this node's own. */
    String verify() throws IOException {
        Settings.check(Files.isRegularFile(file), "there is no file " + file + ".");
        try (InputStream in = Files.newInputStream(file)) {
            byte[] opening = in.readNBytes(opening().length);
            requireOurs(opening);
            MessageDigest digest = sha256();
            digest.update(opening);
            for (long left = Files.size(file) - opening.length - MAC_BYTES; left > 0; left -= BUFFER) {
                digest.update(in.readNBytes((int) Math.min(left, BUFFER)));
            }
            MessageDigest whole = (MessageDigest) digest.clone();
            byte[] mac = in.readNBytes(MAC_BYTES + 1);
            Settings.check(MessageDigest.isEqual(mac, macOf(digest)), damaged());
            return HexFormat.of().formatHex(whole.digest(mac));
        } catch (CloneNotSupportedException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Only for a file that was verified. */
    void read(Reader reader) throws IOException, SQLException {
        try (InputStream raw = Files.newInputStream(file)) {
            raw.skipNBytes(opening().length);
            try (DataInputStream in =
                    new DataInputStream(new BufferedInputStream(new GZIPInputStream(raw, BUFFER), BUFFER))) {
                reader.read(
                        new Header(in.readUTF(), Instant.ofEpochMilli(in.readLong())),
                        sink -> RowFormat.read(in, sink));
            }
        }
    }

    private void requireOurs(byte[] opening) {
        String text = new String(opening, US_ASCII);
        Settings.check(text.startsWith(KIND), file + " is not a file that 'ciconia backup' made.");
        Settings.check(opening.length == opening().length, damaged());
        Settings.check(text.startsWith(FORMAT), file + " is in the format of a later release, or was altered.");
        Settings.check(
                Arrays.equals(opening, opening()),
                file + " is from a node with another identifier.secret or audit.secret, or was altered."
                        + " Put that node's keys folder in place first.");
    }

    private String damaged() {
        return file + " was cut short or altered.";
    }

    private byte[] opening() {
        return (FORMAT + secrets.audit().hex(List.of("backup of", secrets.identifier())) + "\n").getBytes(US_ASCII);
    }

    private byte[] macOf(MessageDigest digest) {
        return secrets.audit()
                .hex(List.of("backup", HexFormat.of().formatHex(digest.digest())))
                .getBytes(US_ASCII);
    }

    private static MessageDigest sha256() {
        try {
            return MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }
}
