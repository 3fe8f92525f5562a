package org.ciconia.web.admission;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.channels.SocketChannel;
import org.apache.coyote.http11.Http11NioProtocol;
import org.apache.tomcat.util.net.NioEndpoint;
import org.jspecify.annotations.Nullable;

/** Tomcat's HTTP connector, which asks {@link Connections} before it spends any memory on a new socket. */
public final class FairProtocol extends Http11NioProtocol {
    /** Dropped connections take a moment to close. Past this many more, Tomcat stops accepting. */
    private static final int CLOSING = 32;

    private static final int KEPT_FOR_REUSE = 32;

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
