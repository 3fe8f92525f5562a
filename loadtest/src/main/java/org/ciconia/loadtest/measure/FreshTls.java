package org.ciconia.loadtest.measure;

import io.netty.handler.ssl.OpenSslSessionContext;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslContextBuilder;
import io.netty.handler.ssl.SslProvider;
import java.io.UncheckedIOException;
import javax.net.ssl.SSLException;

/** TLS without resumption, since each new citizen costs the target a full handshake. A context for each would be dear to make. */
public final class FreshTls {
    private FreshTls() {}

    public static SslContext context() {
        try {
            SslContext context = SslContextBuilder.forClient()
                    .sslProvider(SslProvider.OPENSSL)
                    .endpointIdentificationAlgorithm("HTTPS")
                    .build();
            ((OpenSslSessionContext) context.sessionContext()).setSessionCacheEnabled(false);
            return context;
        } catch (SSLException e) {
            throw new UncheckedIOException(e);
        }
    }
}
