package org.ciconia.mock.saml;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URLDecoder;
import java.util.Base64;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.Inflater;
import java.util.zip.InflaterInputStream;
import org.ciconia.identity.model.Limits;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Refusal;

/** HTTP-POST and HTTP-Redirect. OpenSAML 4's own decoders need the older servlet API. */
public final class Bindings {
    private static final String REQUEST = "SAMLRequest";
    private static final String RESPONSE = "SAMLResponse";
    private static final String RELAY_STATE = "RelayState";
    private static final String ALGORITHM = "SigAlg";
    private static final Pattern SPACE = Pattern.compile("\\s+");

    private final Limits limits;
    private final RequestParser parser;

    public Bindings(Limits limits) {
        this.limits = limits;
        this.parser = new RequestParser(limits);
    }

    public Received posted(Map<String, String[]> parameters) {
        Map<String, List<String>> form = new HashMap<>();
        parameters.forEach((name, values) -> form.put(name, List.of(values)));
        String relayState = single(form, RELAY_STATE).map(this::bounded).orElse(null);
        return new Received(parser.parse(base64(REQUEST, request(form))), relayState, null);
    }

    /** @param rawQuery as received: senders escape differently, and sign what they sent */
    public Received redirected(String rawQuery) {
        Map<String, List<String>> query = Stream.of(rawQuery.split("&"))
                .map(pair -> pair.split("=", 2))
                .collect(Collectors.groupingBy(
                        pair -> unescape(pair[0]),
                        Collectors.mapping(pair -> pair.length == 2 ? pair[1] : "", Collectors.toList())));
        String relayState = single(query, RELAY_STATE)
                .map(Bindings::unescape)
                .map(this::bounded)
                .orElse(null);
        byte[] xml = inflate(base64(REQUEST, unescapeBase64(request(query))));
        return new Received(parser.parse(xml), relayState, signature(query).orElse(null));
    }

    /** The fields of the form that carries a response. */
    public static Map<String, String> form(byte[] response, ReplyTo replyTo) {
        Map<String, String> fields = new LinkedHashMap<>();
        fields.put(RESPONSE, Base64.getEncoder().encodeToString(response));
        Optional.ofNullable(replyTo.relayState()).ifPresent(state -> fields.put(RELAY_STATE, state));
        return fields;
    }

    private static Optional<Received.QuerySignature> signature(Map<String, List<String>> query) {
        Optional<String> algorithm = single(query, ALGORITHM);
        String signed = Stream.of(REQUEST, RELAY_STATE, ALGORITHM)
                .flatMap(name -> single(query, name).map(text -> name + "=" + text).stream())
                .collect(Collectors.joining("&"));
        return single(query, "Signature")
                .flatMap(value -> algorithm.map(
                        uri -> new Received.QuerySignature(signed, unescape(uri), unescapeBase64(value))));
    }

    private static String request(Map<String, List<String>> parameters) {
        Optional<String> request = single(parameters, REQUEST);
        if (parameters.containsKey(RESPONSE)) {
            throw new Refusal(
                    request.isPresent() ? ErrorCode.PARAMETER_REPEATED : ErrorCode.MESSAGE_UNEXPECTED,
                    "one " + REQUEST,
                    "a " + RESPONSE);
        }
        return request.orElseThrow(() -> new Refusal(ErrorCode.MESSAGE_MISSING, "one " + REQUEST, null));
    }

    /** A repeated parameter is refused, because two readers could each pick a different copy. */
    private static Optional<String> single(Map<String, List<String>> parameters, String name) {
        List<String> values = parameters.getOrDefault(name, List.of());
        if (values.size() > 1) {
            throw new Refusal(ErrorCode.PARAMETER_REPEATED, "one " + name, values.size());
        }
        return values.stream().findFirst();
    }

    private String bounded(String relayState) {
        int size = relayState.getBytes(UTF_8).length;
        if (size > limits.relayStateBytes()) {
            throw new Refusal(ErrorCode.RELAY_STATE_TOO_LONG, "at most " + limits.relayStateBytes() + " bytes", size);
        }
        return relayState;
    }

    static byte[] base64(String name, String text) {
        try {
            return Base64.getDecoder().decode(SPACE.matcher(text).replaceAll(""));
        } catch (IllegalArgumentException e) {
            throw new Refusal(ErrorCode.ENCODING_INVALID, "base64 in " + name, "other characters");
        }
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

    /** Stops one byte past the limit, which the parser then refuses. */
    private byte[] inflate(byte[] deflated) {
        Inflater inflater = new Inflater(true);
        try (InputStream in = new InflaterInputStream(new ByteArrayInputStream(deflated), inflater)) {
            return in.readNBytes(limits.messageBytes() + 1);
        } catch (IOException e) {
            throw new Refusal(ErrorCode.ENCODING_INVALID, "a deflated message", e.getMessage());
        } finally {
            inflater.end();
        }
    }
}
