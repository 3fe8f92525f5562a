package org.ciconia.fetch;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.ByteArrayOutputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import org.jspecify.annotations.Nullable;

/** Holds a document as it arrives. A large one goes to a temporary file, which on Unix has no name and so outlives no crash. */
public final class Spool extends OutputStream {
    private static final int MOST_IN_MEMORY = 64 << 10;

    private final long mostBytes;
    private final ByteArrayOutputStream memory = new ByteArrayOutputStream();
    private @Nullable FileChannel file;
    private long size;
    private boolean closed;

    public Spool(long mostBytes) {
        this.mostBytes = mostBytes;
    }

    @Override
    public void write(int one) throws IOException {
        write(new byte[] {(byte) one}, 0, 1);
    }

    @Override
    public synchronized void write(byte[] bytes, int offset, int length) throws IOException {
        if (closed) {
            throw new ClosedChannelException();
        }
        requireRoomFor(length);
        size += length;
        if (file == null && size > MOST_IN_MEMORY) {
            file = FileChannel.open(Files.createTempFile("ciconia-metadata", null), READ, WRITE, DELETE_ON_CLOSE);
            memory.writeTo(Channels.newOutputStream(file));
        }
        (file == null ? memory : Channels.newOutputStream(file)).write(bytes, offset, length);
    }

    public synchronized void requireRoomFor(long bytes) throws IOException {
        if (bytes > mostBytes - size) {
            throw new IOException("it is larger than "
                    + (mostBytes < 1 << 20 ? (mostBytes >> 10) + " KiB" : (mostBytes >> 20) + " MiB"));
        }
    }

    public synchronized long size() {
        return size;
    }

    /** Gives what was written. It serves one reader at a time, until the spool is closed. */
    public synchronized ByteSource source() {
        FileChannel written = file;
        if (written == null) {
            return ByteSource.of(memory.toByteArray());
        }
        return new ByteSource(size, () -> new FilterInputStream(Channels.newInputStream(written.position(0))) {
            @Override
            public void close() {
                // The file must stay for the next reader.
            }
        });
    }

    @Override
    public synchronized void close() throws IOException {
        closed = true;
        if (file != null) {
            file.close();
        }
    }
}
