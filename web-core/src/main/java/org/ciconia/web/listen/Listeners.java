package org.ciconia.web.listen;

import java.io.File;
import java.net.InetAddress;
import java.util.Optional;
import org.apache.catalina.connector.Connector;
import org.apache.coyote.http11.Http11NioProtocol;
import org.apache.tomcat.util.net.SSLHostConfig;
import org.apache.tomcat.util.net.SSLHostConfigCertificate;
import org.ciconia.identity.crypto.Pem;
import org.ciconia.web.admission.FairProtocol;
import org.ciconia.web.admission.PassThrough;
import org.ciconia.web.admission.Ports;
import org.ciconia.web.settings.LimitSettings;
import org.ciconia.web.settings.ListenSettings;
import org.ciconia.web.settings.Settings;
import org.springframework.boot.tomcat.servlet.TomcatServletWebServerFactory;
import org.springframework.boot.web.server.WebServerFactoryCustomizer;
import org.springframework.stereotype.Component;

/** One connector for each address and port: binding both loopback addresses needs two sockets. */
@Component
public record Listeners(ListenSettings listen, LimitSettings limits, Ports ports, Optional<PassThrough> passThrough)
        implements WebServerFactoryCustomizer<TomcatServletWebServerFactory> {
    private static final int HEADER_BYTES = 32 * 1024;
    private static final int MOST_PARAMETERS = 100;

    /** Room for the largest metadata, 256 MiB, in base64. */
    public static final int ADMIN_BODY_BYTES = 384 << 20;

    /** What is typed into a form is held in memory. Its files are not. */
    private static final int ADMIN_FORM_BYTES = 8 << 20;
    /** Each attribute that is ticked in a form is a part of its own. */
    private static final int ADMIN_FORM_PARTS = 500;

    @Override
    public void customize(TomcatServletWebServerFactory factory) {
        factory.setAddress(listen.addresses().get(0));
        factory.setPort(listen.port());
        factory.setProtocol(FairProtocol.class.getName());
        factory.addConnectorCustomizers(this::forCitizens);
        listen.addresses().stream().skip(1).forEach(address -> {
            Connector connector = connector(address, listen.port());
            forCitizens(connector);
            factory.addAdditionalConnectors(connector);
        });
        listen.adminAddresses().forEach(address -> {
            Connector connector = connector(address, listen.adminPort());
            connector.setMaxPostSize(ADMIN_FORM_BYTES);
            connector.setMaxPartCount(ADMIN_FORM_PARTS);
            ((FairProtocol) connector.getProtocolHandler()).governBy(ports.staff());
            Optional.ofNullable(listen.adminTls()).ifPresent(pem -> secure(connector, pem));
            factory.addAdditionalConnectors(connector);
        });
    }

    private static Connector connector(InetAddress address, int port) {
        Http11NioProtocol protocol = new FairProtocol();
        protocol.setAddress(address);
        Connector connector = new Connector(protocol);
        connector.setPort(port);
        connector.setThrowOnFailure(true);
        return connector;
    }

    private void forCitizens(Connector connector) {
        connector.setMaxPostSize(limits.formBytes());
        connector.setMaxParameterCount(MOST_PARAMETERS);
        // Only the console takes uploads.
        connector.setMaxPartCount(0);
        FairProtocol protocol = (FairProtocol) connector.getProtocolHandler();
        protocol.governBy(ports.citizens());
        protocol.setMaxKeepAliveRequests(-1);
        if (passThrough.filter(PassThrough::isInUse).isPresent()) {

            // A browser sees the refusal of an upload only once it has sent all of it.
            protocol.setMaxSwallowSize(1 << 30);
            // Browsers do not escape these, and other people's applications use them.
            protocol.setRelaxedPathChars("[]|^");
            protocol.setRelaxedQueryChars("[]|^{}`\\");
        }
        protocol.setMaxHttpRequestHeaderSize(HEADER_BYTES);
        protocol.setMaxHttpResponseHeaderSize(HEADER_BYTES);
        Optional.ofNullable(listen.tls()).ifPresent(pem -> secure(connector, pem));
    }

    private static void secure(Connector connector, File pem) {
        Settings.check(
                !Pem.keys(pem.toPath()).isEmpty()
                        && !Pem.certificates(pem.toPath()).isEmpty(),
                pem + " must hold a key and its certificate chain, for TLS");
        Http11NioProtocol protocol = (Http11NioProtocol) connector.getProtocolHandler();
        SSLHostConfig tls = new SSLHostConfig();
        SSLHostConfigCertificate certificate =
                new SSLHostConfigCertificate(tls, SSLHostConfigCertificate.Type.UNDEFINED);
        certificate.setCertificateFile(pem.getAbsolutePath());
        tls.addCertificate(certificate);
        protocol.addSslHostConfig(tls);
        protocol.setSSLEnabled(true);
        connector.setScheme("https");
        connector.setSecure(true);
    }
}
