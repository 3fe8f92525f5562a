package org.ciconia.web.admission;

import jakarta.servlet.http.HttpServletRequest;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import java.util.HexFormat;
import org.ciconia.identity.crypto.Crypto;

/** The unit that limits apply to: an IPv4 address, or an IPv6 /64, because one subscriber has a whole /64. */
public record Client(String network) {
    private static final int PREFIX_BYTES = 8;

    public static Client of(InetAddress address) {
        byte[] bytes = address.getAddress();
        return new Client(HexFormat.of().formatHex(bytes, 0, Math.min(bytes.length, PREFIX_BYTES)));
    }

    /** The client is kept on the request, because the forwarded address is no longer there when an error page is made. */
    public static Client of(HttpServletRequest request) {
        if (request.getAttribute(Client.class.getName()) instanceof Client known) {
            return known;
        }
        try {
            // This is always an address, so nothing is looked up.
            Client client = of(InetAddress.getByName(request.getRemoteAddr()));
            request.setAttribute(Client.class.getName(), client);
            return client;
        } catch (UnknownHostException e) {
            throw new IllegalStateException("The remote address is not an address", e);
        }
    }

    /** One of 65,536 groups. That tells a heavy client from the rest, and is too little to name anyone, so it may be stored. */
    public int group() {
        return Short.toUnsignedInt(ByteBuffer.wrap(Crypto.sha256(network)).getShort());
    }

    /** Leaves out the address, which is personal data and must not slip into a log. */
    @Override
    public String toString() {
        return "a client of group " + group();
    }
}
