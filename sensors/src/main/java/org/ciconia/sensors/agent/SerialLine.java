package org.ciconia.sensors.agent;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.fazecast.jSerialComm.SerialPort;
import com.fazecast.jSerialComm.SerialPortInvalidPortException;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** An open serial port at 2400 baud, 8N1, without flow control. */
final class SerialLine implements Closeable {
    private static final int BAUD = 2400;
    private static final int READ_MILLIS = 200;
    private static final int WRITE_MILLIS = 2000;

    private final SerialPort port;

    SerialLine(String name) throws IOException {
        // Given a missing path, the library would open any port under /dev with the same last name.
        if (File.separatorChar == '/' && Files.notExists(Path.of(name))) {
            throw new IOException("it does not exist");
        }
        try {
            port = SerialPort.getCommPort(
                    File.separatorChar == '/' ? Path.of(name).toRealPath().toString() : name);
        } catch (SerialPortInvalidPortException e) {
            throw new IOException("it is no serial port", e);
        }
        port.setComPortParameters(BAUD, 8, SerialPort.ONE_STOP_BIT, SerialPort.NO_PARITY);
        port.setFlowControl(SerialPort.FLOW_CONTROL_DISABLED);
        port.setComPortTimeouts(
                SerialPort.TIMEOUT_READ_SEMI_BLOCKING | SerialPort.TIMEOUT_WRITE_BLOCKING, READ_MILLIS, WRITE_MILLIS);
        if (!port.openPort()) {
            throw new IOException("it is in use, is no serial port, or is closed to this user (error "
                    + port.getLastErrorCode() + ")");
        }
    }

    /** Returns how many bytes came, which is 0 after a short silence. */
    int read(byte[] buffer) throws IOException {
        int length = port.readBytes(buffer, buffer.length);
        // A port that has vanished may read as silence, but it cannot say how much it holds.
        if (length < 0 || (length == 0 && port.bytesAvailable() < 0)) {
            throw new IOException("it has gone");
        }
        return length;
    }

    void write(String text) throws IOException {
        byte[] bytes = text.getBytes(US_ASCII);
        if (bytes.length > 0 && port.writeBytes(bytes, bytes.length) != bytes.length) {
            throw new IOException("it cannot be written");
        }
    }

    @Override
    public void close() {
        port.closePort();
    }
}
