package org.ciconia.sensors.coap;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Optional;
import org.ciconia.identity.problem.InvalidInput;
import org.ciconia.sensors.device.Mac;
import org.ciconia.sensors.ingest.Motes;
import org.ciconia.sensors.senml.SenmlFormat;
import org.eclipse.californium.core.CoapResource;
import org.eclipse.californium.core.CoapServer;
import org.eclipse.californium.core.coap.CoAP.ResponseCode;
import org.eclipse.californium.core.coap.MediaTypeRegistry;
import org.eclipse.californium.core.coap.Response;
import org.eclipse.californium.core.network.Exchange;
import org.eclipse.californium.core.server.MessageDeliverer;
import org.eclipse.californium.core.server.resources.CoapExchange;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The CoAP resources of motes. Californium lists them under /.well-known/core. */
final class MoteResources {
    private static final Logger LOG = LoggerFactory.getLogger(MoteResources.class);

    private final SharedKeys keys;
    private final Motes motes;

    MoteResources(SharedKeys keys, Motes motes) {
        this.keys = keys;
        this.motes = motes;
    }

    /** The key is checked before any resource is looked for, so a revoked mote cannot even discover them. */
    void serveOn(CoapServer server) {
        server.add(new ReadingsResource(), new DirectoryResource());
        MessageDeliverer resources = server.getMessageDeliverer();
        server.setMessageDeliverer(new MessageDeliverer() {
            @Override
            public void deliverResponse(Exchange exchange, Response response) {
                resources.deliverResponse(exchange, response);
            }

            @Override
            public void deliverRequest(Exchange exchange) {
                try {
                    sender(exchange);
                    resources.deliverRequest(exchange);
                } catch (InvalidInput mistake) {
                    exchange.sendResponse(refusal(mistake));
                } catch (RuntimeException e) {
                    LOG.error("A mote's request failed", e);
                    exchange.sendResponse(
                            answer(ResponseCode.SERVICE_UNAVAILABLE, "Nothing is confirmed. Send it again later."));
                }
            }
        });
    }

    private Mac sender(Exchange exchange) {
        return keys.holder(exchange.getRequest().getSourceContext().getPeerIdentity())
                .orElseThrow(() -> new InvalidInput("unauthorized", "The key of this session is revoked."));
    }

    private static Response refusal(InvalidInput mistake) {
        ResponseCode code = switch (mistake.code()) {
            case "unauthorized" -> ResponseCode.UNAUTHORIZED;
            case "forbidden" -> ResponseCode.FORBIDDEN;
            case "too-large" -> ResponseCode.REQUEST_ENTITY_TOO_LARGE;
            case "media-type" -> ResponseCode.UNSUPPORTED_CONTENT_FORMAT;
            default -> ResponseCode.BAD_REQUEST;
        };
        return answer(code, String.valueOf(mistake.getMessage()));
    }

    private static Response answer(ResponseCode code, String text) {
        Response response = new Response(code);
        response.setPayload(text);
        return response;
    }

    /** One datagram may be larger than the limit that Californium sets for a transfer in blocks. */
    private static byte[] body(CoapExchange exchange) {
        if (exchange.getRequestPayloadSize() > Motes.MOST_BYTES) {
            throw new InvalidInput("too-large", "The body may have at most " + Motes.MOST_BYTES + " bytes.");
        }
        return exchange.getRequestPayload();
    }

    private final class ReadingsResource extends CoapResource {
        ReadingsResource() {
            super("readings");
            getAttributes().addResourceType("ciconia.readings");
            getAttributes()
                    .addContentTypes(
                            MediaTypeRegistry.APPLICATION_SENML_JSON, MediaTypeRegistry.APPLICATION_SENML_CBOR);
        }

        @Override
        public void handlePOST(CoapExchange exchange) {
            SenmlFormat format = SenmlFormat.ofContentFormat(
                            exchange.getRequestOptions().getContentFormat())
                    .orElseThrow(() -> new InvalidInput(
                            "media-type", "Content-Format must be 110 (SenML JSON) or 112 (SenML CBOR)."));
            Motes.Taken taken = motes.push(sender(exchange.advanced()), body(exchange), format);
            exchange.respond(
                    answer(ResponseCode.CHANGED, taken.ignored() == 0 ? "" : "Records ignored: " + taken.ignored()));
        }
    }

    /** Registration in the manner of RFC 9176. Each mote has one entry, which is this resource as that mote sees it. */
    private final class DirectoryResource extends CoapResource {
        DirectoryResource() {
            super("rd");
            getAttributes().addResourceType("core.rd");
            getAttributes().addContentType(MediaTypeRegistry.APPLICATION_LINK_FORMAT);
        }

        @Override
        public void handlePOST(CoapExchange exchange) {
            Mac mote = sender(exchange.advanced());
            String endpoint = exchange.getQueryParameter("ep");
            if (endpoint != null && !Mac.parse(endpoint).equals(Optional.of(mote))) {
                throw new InvalidInput("forbidden", "ep must be " + mote + ", or be left out.");
            }
            // An empty request renews the registration.
            if (exchange.getRequestPayloadSize() == 0) {
                motes.renew(mote);
                exchange.respond(ResponseCode.CHANGED);
                return;
            }
            if (!exchange.getRequestOptions().isContentFormat(MediaTypeRegistry.APPLICATION_LINK_FORMAT)) {
                throw new InvalidInput("media-type", "Content-Format must be 40 (link format).");
            }
            motes.register(mote, new String(body(exchange), UTF_8));
            exchange.setLocationPath("/rd");
            exchange.respond(ResponseCode.CREATED);
        }

        @Override
        public void handleGET(CoapExchange exchange) {
            exchange.respond(
                    ResponseCode.CONTENT,
                    motes.registration(sender(exchange.advanced())),
                    MediaTypeRegistry.APPLICATION_LINK_FORMAT);
        }
    }
}
