package org.ciconia.saml.binding;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.Arrays;
import java.util.Base64;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.Deflater;
import java.util.zip.DeflaterInputStream;
import java.util.zip.Inflater;
import java.util.zip.InflaterInputStream;
import org.ciconia.saml.Limits;
import org.ciconia.saml.crypto.Signer;
import org.ciconia.saml.problem.Problem;
import org.ciconia.saml.problem.Refusal;
import org.ciconia.saml.xml.Xml;
import org.ciconia.saml.xml.XmlGate;
import org.jspecify.annotations.Nullable;

/** HTTP-Redirect: deflated XML in the query, with the signature over the query's own bytes. */
public final class RedirectBinding {
    private static final String ALGORITHM = "SigAlg";
    private static final String SIGNATURE = "Signature";

    private RedirectBinding() {}

    /** @param rawQuery as received: senders escape differently, and sign what they sent */
    public static Inbound read(String rawQuery, Limits limits, XmlGate gate) {
        Parameters raw = split(rawQuery);
        String relayState = Parameters.bounded(
                raw.single(Binding.RELAY_STATE).map(RedirectBinding::unescape).orElse(null), limits);
        Map.Entry<String, String> message = raw.message();
        byte[] sent = Parameters.base64(message.getKey(), unescapeBase64(message.getValue()));
        return Inbound.of(xmlIn(sent, limits), gate, relayState, signature(raw, message.getKey()));
    }

    static Outbound write(String parameter, Xml message, String url, @Nullable String relayState, Signer signer) {
        byte[] xml = message.bytes();
        String signed = parameter + "=" + escapeBase64(deflate(xml))
                + (relayState == null ? "" : "&" + Binding.RELAY_STATE + "=" + URLEncoder.encode(relayState, UTF_8))
                + "&" + ALGORITHM + "=" + URLEncoder.encode(signer.algorithm().uri(), UTF_8);
        String signature = escapeBase64(signer.sign(signed.getBytes(UTF_8)));
        return new Outbound.Redirect(
                url + (url.contains("?") ? "&" : "?") + signed + "&" + SIGNATURE + "=" + signature,
                Stamp.of(message, xml));
    }

    private static Inbound.@Nullable QuerySignature signature(Parameters raw, String messageName) {
        Optional<String> algorithm = raw.single(ALGORITHM);
        Optional<String> value = raw.single(SIGNATURE);
        if (algorithm.isEmpty() || value.isEmpty()) {
            // Verifying then demands a signature in the XML.
            return null;
        }
        String signed = Stream.of(messageName, Binding.RELAY_STATE, ALGORITHM)
                .flatMap(name -> raw.single(name).map(text -> name + "=" + text).stream())
                .collect(Collectors.joining("&"));
        return new Inbound.QuerySignature(signed, unescape(algorithm.get()), unescapeBase64(value.get()));
    }

    private static Parameters split(String query) {
        return new Parameters(Arrays.stream(query.split("&"))
                .map(pair -> pair.split("=", 2))
                .collect(Collectors.groupingBy(
                        pair -> unescape(pair[0]),
                        Collectors.mapping(pair -> pair.length == 2 ? pair[1] : "", Collectors.toList()))));
    }

    private static String unescape(String text) {
        try {
            return URLDecoder.decode(text, UTF_8);
        } catch (IllegalArgumentException e) {
            throw new Refusal(Problem.ENCODING_INVALID, "percent escapes of two hex digits", "others");
        }
    }

    /** Base64 has no spaces, so a bare plus can only mean a plus. */
    private static String unescapeBase64(String text) {
        return unescape(text.replace("+", "%2B"));
    }

    private static String escapeBase64(byte[] bytes) {
        return URLEncoder.encode(Base64.getEncoder().encodeToString(bytes), UTF_8);
    }

    /** Stops one byte past the limit, which the gate then refuses. */
    private static byte[] xmlIn(byte[] sent, Limits limits) {
        Inflater inflater = new Inflater(true);
        try (InputStream in = new InflaterInputStream(new ByteArrayInputStream(sent), inflater)) {
            return in.readNBytes(limits.messageBytes() + 1);
        } catch (IOException e) {
            // The EU's Connector sends the signed XML as it is. Deflated data can begin so too, and is tried first.
            if (sent.length > 0 && sent[0] == '<') {
                return sent;
            }
            throw new Refusal(Problem.ENCODING_INVALID, "a deflated message", e.getMessage());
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
