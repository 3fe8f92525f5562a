package org.ciconia.web.admin;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.nimbusds.oauth2.sdk.http.HTTPRequestSender;
import com.nimbusds.oauth2.sdk.http.HTTPResponse;
import com.nimbusds.oauth2.sdk.http.ReadOnlyHTTPRequest;
import java.io.IOException;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.core5.http.ContentType;
import org.apache.hc.core5.http.io.entity.EntityUtils;
import org.apache.hc.core5.http.io.entity.StringEntity;
import org.apache.hc.core5.http.io.support.ClassicRequestBuilder;
import org.ciconia.fetch.Network;

/** Reaches the OpenID provider over either IP version, and by the operator's proxy and authorities. */
record Backchannel(Network network) implements HTTPRequestSender {
    private static final int LONGEST_ANSWER = 1 << 20;

    @Override
    public HTTPResponse send(ReadOnlyHTTPRequest request) throws IOException {
        ClassicRequestBuilder call =
                ClassicRequestBuilder.create(request.getMethod().name()).setUri(request.getURI());
        request.getHeaderMap().forEach((name, values) -> values.forEach(value -> call.addHeader(name, value)));
        if (request.getBody() != null) {
            call.setEntity(new StringEntity(request.getBody(), ContentType.APPLICATION_FORM_URLENCODED));
        }
        // The settings name the provider, so the rule for what administrators type does not apply.
        try (CloseableHttpClient client = network.client(Network::resolve)) {
            return client.execute(call.build(), response -> {
                HTTPResponse answer = new HTTPResponse(response.getCode());
                response.headerIterator("Content-Type")
                        .forEachRemaining(header -> answer.setHeader(header.getName(), header.getValue()));
                answer.setBody(
                        response.getEntity() == null
                                ? ""
                                : EntityUtils.toString(response.getEntity(), UTF_8, LONGEST_ANSWER));
                return answer;
            });
        }
    }
}
