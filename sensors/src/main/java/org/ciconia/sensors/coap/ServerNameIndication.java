package org.ciconia.sensors.coap;

import java.lang.reflect.Field;
import org.eclipse.californium.scandium.dtls.HelloExtension.ExtensionType;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Makes Californium skip the server name in a handshake, which we do not use.
 *
 * <p>Debian 12's libcoap sends an IPv6 address there, against RFC 6066, and Californium then drops the handshake in silence. It has
 * no setting for that, and the message cannot be mended because the handshake hashes it. So the extension gets a number that no
 * message can hold, and is skipped like any unknown one.
 */
final class ServerNameIndication {
    private static final Logger LOG = LoggerFactory.getLogger(ServerNameIndication.class);

    private ServerNameIndication() {}

    static void ignore() {
        try {
            Field number = ExtensionType.class.getDeclaredField("id");
            number.setAccessible(true);
            number.setInt(ExtensionType.SERVER_NAME, -1);
        } catch (ReflectiveOperationException e) {
            LOG.warn("Motes that send an IPv6 address as the server's name will get no answer: {}", e.toString());
        }
    }
}
