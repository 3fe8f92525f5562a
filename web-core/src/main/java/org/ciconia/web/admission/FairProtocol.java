package org.ciconia.web.admission;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.channels.SocketChannel;
import java.util.regex.Pattern;
import org.apache.coyote.Processor;
import org.apache.coyote.http11.Http11NioProtocol;
import org.apache.coyote.http11.Http11Processor;
import org.apache.tomcat.util.buf.MessageBytes;
import org.apache.tomcat.util.net.NioEndpoint;
import org.jspecify.annotations.Nullable;

/** Tomcat's HTTP connector, which asks {@link Connections} before it spends any memory on a new socket. */
public final class FairProtocol extends Http11NioProtocol {
    /** Dropped connections take a moment to close. Past this many more, Tomcat stops accepting. */
    private static final int CLOSING = 32;

    private static final int KEPT_FOR_REUSE = 32;
    private static final Pattern BARE_IPV6 = Pattern.compile("\\p{XDigit}{0,4}:\\p{XDigit}{0,4}:[\\p{XDigit}:.]+");

    /** Tomcat makes the first connector by this constructor. */
    public FairProtocol() {
        super(new Endpoint());
    }

    public void governBy(Connections connections) {
        ((Endpoint) getEndpoint()).governor = connections;
        setMaxConnections(connections.most() + CLOSING);
        // With a thread for each connection, a body that stalls holds up nobody else.
        setMaxThreads(connections.most() + CLOSING);
        setMinSpareThreads(2);
        setAcceptCount(4096);
        setProcessorCache(KEPT_FOR_REUSE);
        getEndpoint().getSocketProperties().setBufferPool(KEPT_FOR_REUSE);
    }

    /** Apache's probe names an IPv6 address without brackets, which Tomcat would refuse. No route reads the host. */
    @Override
    protected Processor createProcessor() {
        return new Http11Processor(this, getAdapter()) {
            @Override
            protected void parseHost(@Nullable MessageBytes host) {
                boolean bareAddress = host != null
                        && BARE_IPV6
                                .matcher(
                                        host.getByteChunk().getLength() == 0
                                                ? ""
                                                : host.getByteChunk().toString())
                                .matches();
                super.parseHost(bareAddress ? null : host);
            }
        };
    }

    private static final class Endpoint extends NioEndpoint {
        private volatile @Nullable Connections governor;

        @Override
        protected boolean setSocketOptions(SocketChannel channel) {
            InetSocketAddress remote = (InetSocketAddress) channel.socket().getRemoteSocketAddress();
            return remote != null
                    && requireNonNull(governor)
                            .accept(
                                    Connections.idOf(remote.getAddress().getHostAddress(), remote.getPort()),
                                    Client.of(remote.getAddress()),
                                    new SocketLine(channel))
                    && super.setSocketOptions(channel);
        }
    }

    private record SocketLine(SocketChannel channel) implements Connections.Line {
        @Override
        public boolean isOpen() {
            return channel.isOpen();
        }

        /** Tomcat then sees the end of the stream and closes it. Closing it here would free buffers that a thread still uses. */
        @Override
        public void hangUp() {
            try {
                channel.shutdownInput().shutdownOutput();
            } catch (IOException e) {
                // It is closed already.
            }
        }
    }
}
