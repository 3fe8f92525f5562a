package org.ciconia.sensors.settings;

import java.net.InetAddress;
import org.apache.catalina.connector.Connector;
import org.apache.coyote.http11.Http11NioProtocol;
import org.springframework.boot.tomcat.servlet.TomcatServletWebServerFactory;
import org.springframework.boot.web.server.WebServerFactoryCustomizer;
import org.springframework.stereotype.Component;

/** One connector for each address: binding both loopback addresses needs two sockets. */
@Component
record Listeners(SensorSettings settings) implements WebServerFactoryCustomizer<TomcatServletWebServerFactory> {
    @Override
    public void customize(TomcatServletWebServerFactory factory) {
        factory.setAddress(settings.addresses().get(0));
        factory.setPort(settings.port());
        factory.addConnectorCustomizers(Listeners::takeEscapedSlashes);
        settings.addresses().stream().skip(1).map(this::connector).forEach(factory::addAdditionalConnectors);
    }

    private Connector connector(InetAddress address) {
        Http11NioProtocol protocol = new Http11NioProtocol();
        protocol.setAddress(address);
        Connector connector = new Connector(protocol);
        connector.setPort(settings.port());
        connector.setThrowOnFailure(true);
        takeEscapedSlashes(connector);
        return connector;
    }

    /** A careful client escapes the slashes in a date. No route reads a file by its path. */
    private static void takeEscapedSlashes(Connector connector) {
        connector.setEncodedSolidusHandling("passthrough");
    }
}
