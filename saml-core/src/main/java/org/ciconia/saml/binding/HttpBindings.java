package org.ciconia.saml.binding;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.Deflater;
import java.util.zip.DeflaterInputStream;
import java.util.zip.Inflater;
import java.util.zip.InflaterInputStream;
import org.ciconia.identity.crypto.Crypto;
import org.ciconia.identity.crypto.SignatureAlgorithm.Signer;
import org.ciconia.identity.message.Message.Outbound;
import org.ciconia.identity.model.Limits;
import org.ciconia.identity.model.WebUrls;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.saml.crypto.XmlSignatures;
import org.ciconia.saml.xml.Xml;
import org.ciconia.saml.xml.XmlGate;
import org.jspecify.annotations.Nullable;

/** Reads and writes messages in the two ways in which a browser can carry them. */
public record HttpBindings(Limits limits, XmlGate gate) {
    private static final String REQUEST = "SAMLRequest";
    private static final String RESPONSE = "SAMLResponse";
    private static final String RELAY_STATE = "RelayState";
    private static final String ALGORITHM = "SigAlg";
    private static final String SIGNATURE = "Signature";

    public enum Binding {
        /** The signed XML in base64, in a form. */
        POST("urn:oasis:names:tc:SAML:2.0:bindings:HTTP-POST"),
        /** Deflated XML in the query, with the signature over the query's own bytes. */
        REDIRECT("urn:oasis:names:tc:SAML:2.0:bindings:HTTP-Redirect");

        private final String uri;

        Binding(String uri) {
            this.uri = uri;
        }

        public String uri() {
            return uri;
        }
    }

    public HttpBindings(Limits limits) {
        this(limits, new XmlGate(limits.messageBytes(), limits.xmlDepth()));
    }

    /** By whichever binding goes with the HTTP method. */
    public SamlMessage read(String method, @Nullable String rawQuery, Supplier<Map<String, String[]>> form) {
        return method.equals("POST") ? readPost(form.get()) : readRedirect(requireNonNullElse(rawQuery, ""));
    }

    public SamlMessage readPost(Map<String, String[]> form) {
        String relayState = bounded(single(form, RELAY_STATE));
        String name = nameOfMessage(form);
        return message(base64(name, single(form, name).orElseThrow()), relayState, null);
    }

    /** @param rawQuery as it was received, because senders escape differently and sign what they sent */
    public SamlMessage readRedirect(String rawQuery) {
        Map<String, String[]> raw = split(rawQuery);
        String relayState = bounded(single(raw, RELAY_STATE).map(HttpBindings::unescape));
        String name = nameOfMessage(raw);
        byte[] sent = base64(name, unescapeBase64(single(raw, name).orElseThrow()));
        return message(inflate(sent), relayState, signature(raw, name));
    }

    public static Outbound post(Xml message, String url, @Nullable String relayState, Signer signer) {
        XmlSignatures.sign(message, signer);
        byte[] xml = message.bytes();
        Map<String, String> fields = new LinkedHashMap<>();
        fields.put(parameterFor(message), Base64.getEncoder().encodeToString(xml));
        if (relayState != null) {
            fields.put(RELAY_STATE, relayState);
        }
        return new Outbound(url, fields, message.requireAttribute("ID"), Crypto.sha256Hex(xml));
    }

    public static Outbound redirect(Xml message, String url, @Nullable String relayState, Signer signer) {
        byte[] xml = message.bytes();
        String signed = parameterFor(message) + "=" + escapeBase64(deflate(xml))
                + (relayState == null ? "" : "&" + RELAY_STATE + "=" + URLEncoder.encode(relayState, UTF_8))
                + "&" + ALGORITHM + "=" + URLEncoder.encode(signer.algorithm().uri(), UTF_8);
        String query = signed + "&" + SIGNATURE + "=" + escapeBase64(signer.sign(signed.getBytes(UTF_8)));
        return new Outbound(
                WebUrls.withQuery(url, query), Map.of(), message.requireAttribute("ID"), Crypto.sha256Hex(xml));
    }

    private static String parameterFor(Xml message) {
        return message.name().endsWith("Response") ? RESPONSE : REQUEST;
    }

    static byte[] base64(String name, String text) {
        try {
            return Base64.getDecoder()
                    .decode(text.replace("\r", "")
                            .replace("\n", "")
                            .replace(" ", "")
                            .replace("\t", ""));
        } catch (IllegalArgumentException e) {
            throw new Refusal(ErrorCode.ENCODING_INVALID, "base64 in " + name, "other characters");
        }
    }

    private SamlMessage message(
            byte[] xml, @Nullable String relayState, SamlMessage.@Nullable QuerySignature signature) {
        return new SamlMessage(gate.message(xml), Crypto.sha256Hex(xml), relayState, signature);
    }

    /** A repeated parameter is refused, because two readers could each pick a different copy. */
    private static Optional<String> single(Map<String, String[]> parameters, String name) {
        String[] found = parameters.getOrDefault(name, new String[0]);
        if (found.length > 1) {
            throw new Refusal(ErrorCode.PARAMETER_REPEATED, "one " + name, found.length);
        }
        return Stream.of(found).findFirst();
    }

    private static String nameOfMessage(Map<String, String[]> parameters) {
        List<String> found = Stream.of(REQUEST, RESPONSE)
                .filter(name -> single(parameters, name).isPresent())
                .toList();
        if (found.size() != 1) {
            ErrorCode error = found.isEmpty() ? ErrorCode.MESSAGE_MISSING : ErrorCode.PARAMETER_REPEATED;
            throw new Refusal(error, "one SAMLRequest or SAMLResponse", found.size());
        }
        return found.get(0);
    }

    private @Nullable String bounded(Optional<String> relayState) {
        int size = relayState.orElse("").getBytes(UTF_8).length;
        if (size > limits.relayStateBytes()) {
            throw new Refusal(ErrorCode.RELAY_STATE_TOO_LONG, "at most " + limits.relayStateBytes() + " bytes", size);
        }
        return relayState.orElse(null);
    }

    /** Without a signature in the query, verifying demands one in the XML. */
    private static SamlMessage.@Nullable QuerySignature signature(Map<String, String[]> raw, String messageName) {
        Optional<String> algorithm = single(raw, ALGORITHM);
        Optional<String> value = single(raw, SIGNATURE);
        if (algorithm.isEmpty() || value.isEmpty()) {
            return null;
        }
        String signed = Stream.of(messageName, RELAY_STATE, ALGORITHM)
                .flatMap(name -> single(raw, name).map(text -> name + "=" + text).stream())
                .collect(Collectors.joining("&"));
        return new SamlMessage.QuerySignature(signed, unescape(algorithm.get()), unescapeBase64(value.get()));
    }

    private static Map<String, String[]> split(String query) {
        return Stream.of(query.split("&"))
                .map(pair -> pair.split("=", 2))
                .collect(Collectors.groupingBy(
                        pair -> unescape(pair[0]),
                        Collectors.mapping(
                                pair -> pair.length == 2 ? pair[1] : "",
                                Collectors.collectingAndThen(Collectors.toList(), all -> all.toArray(String[]::new)))));
    }

    private static String unescape(String text) {
        try {
            return URLDecoder.decode(text, UTF_8);
        } catch (IllegalArgumentException e) {
            throw new Refusal(ErrorCode.ENCODING_INVALID, "percent escapes of two hex digits", "others");
        }
    }

    /** Base64 has no spaces, so a bare plus can only mean a plus. */
    private static String unescapeBase64(String text) {
        return unescape(text.replace("+", "%2B"));
    }

    private static String escapeBase64(byte[] bytes) {
        return URLEncoder.encode(Base64.getEncoder().encodeToString(bytes), UTF_8);
    }

    /** It stops one byte past the limit, and the gate then refuses the message as too large. */
    private byte[] inflate(byte[] sent) {
        Inflater inflater = new Inflater(true);
        try (InputStream in = new InflaterInputStream(new ByteArrayInputStream(sent), inflater)) {
            return in.readNBytes(limits.messageBytes() + 1);
        } catch (IOException e) {
            // The EU's Connector sends the signed XML as it is. Deflated data can begin so too, and is tried first.
            if (sent.length > 0 && sent[0] == '<') {
                return sent;
            }
            throw new Refusal(ErrorCode.ENCODING_INVALID, "a deflated message", e.getMessage());
        } finally {
            inflater.end();
        }
    }

    private static byte[] deflate(byte[] xml) {
        Deflater deflater = new Deflater(Deflater.DEFAULT_COMPRESSION, true);
        try (InputStream in = new DeflaterInputStream(new ByteArrayInputStream(xml), deflater)) {
            return in.readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            deflater.end();
        }
    }
}
