package org.ciconia.web.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.Optional;
import org.apache.catalina.connector.Request;
import org.apache.catalina.connector.Response;
import org.apache.catalina.core.StandardHost;
import org.apache.catalina.valves.ErrorReportValve;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.web.admission.Client;
import org.ciconia.web.settings.ListenSettings;
import org.ciconia.web.settings.ServerSettings;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.tomcat.servlet.TomcatServletWebServerFactory;
import org.springframework.boot.web.server.WebServerFactoryCustomizer;
import org.springframework.stereotype.Component;

/**
 * Answers a request that Tomcat refuses before any of our code has seen it. What it needs is looked up late, because Tomcat is
 * set up before everything else.
 */
@Component
record MalformedUrls(
        ServerSettings server,
        ListenSettings listen,
        ObjectProvider<Pages> pages,
        ObjectProvider<WayBack> wayBack,
        ObjectProvider<RefusalLog> log)
        implements WebServerFactoryCustomizer<TomcatServletWebServerFactory> {

    @Override
    public void customize(TomcatServletWebServerFactory factory) {
        factory.addContextCustomizers(context -> {
            StandardHost host = (StandardHost) context.getParent();
            host.setErrorReportValveClass("");
            host.getPipeline().addValve(new Reporter());
        });
    }

    private String pageFor(Request request, Response response) {
        Refusal shown = log.getObject()
                .record(new Refusal(ErrorCode.PAGE_NOT_FOUND, "a well-formed request", "another"), Client.of(request));
        Browser browser = new Browser(server, request, response);
        String retry =
                wayBack.getObject().url(wayBack.getObject().from(browser)).orElse(null);
        return pages.getObject()
                .render(
                        new ProblemPage(shown.error(), shown.reference(), "", retry, null, null, Optional.empty()),
                        browser);
    }

    private final class Reporter extends ErrorReportValve {

        @Override
        protected void report(Request request, Response response, @Nullable Throwable thrown) {
            if (response.getStatus() < 400 || response.getContentWritten() > 0 || !response.setErrorReported()) {
                return;
            }
            boolean citizen = request.getConnector().getPort() == listen.port();
            SecurityHeaders.protect(response);
            response.setContentType(citizen ? "text/html" : "text/plain");
            response.setCharacterEncoding(UTF_8);
            try {
                var writer = response.getReporter();
                if (writer != null) {
                    writer.write(citizen ? pageFor(request, response) : "The request or its URL is malformed.\n");
                    response.finishResponse();
                }
            } catch (IOException e) {
                // The client has gone, so there is nobody to tell.
            }
        }
    }
}
