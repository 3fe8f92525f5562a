package org.ciconia.portal.gateway;

import java.io.IOException;
import java.io.InputStream;

/** A request's body, lent to the proxy's threads. Tomcat reuses its buffers, so no read may outlast the request. */
final class Upload extends InputStream {
    private final InputStream body;
    private boolean takenBack;
    private volatile boolean brokenOff;

    Upload(InputStream body) {
        this.body = body;
    }

    @Override
    public synchronized int read(byte[] buffer, int offset, int length) throws IOException {
        if (takenBack) {
            throw new IOException("The request has ended");
        }
        try {
            return body.read(buffer, offset, length);
        } catch (IOException e) {
            brokenOff = true;
            throw e;
        }
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
    }

    /** Waits for a read that is under way. */
    synchronized void takeBack() {
        takenBack = true;
    }

    boolean isBrokenOff() {
        return brokenOff;
    }
}
