package org.ciconia.saml.inspect;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Base64;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.ciconia.identity.model.Limits;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.saml.binding.HttpBindings;
import org.ciconia.saml.binding.SamlMessage;
import org.ciconia.saml.metadata.MetadataReader;

/** Finds the XML in what someone has copied: the XML itself, its base64, a form body or a redirect URL. */
final class PastedInput {
    private static final Pattern PARAMETER = Pattern.compile("SAMLRe(?:quest|sponse)=([^&#]*)");
    /** In UTF-8 or UTF-16, with or without a byte order mark. */
    private static final Pattern XML = Pattern.compile("[\\s\\x00\\xEF\\xBB\\xBF\\xFE\\xFF]*+<");

    private static final Limits LIMITS = new Limits(
            MetadataReader.MOST_BYTES,
            Limits.DEFAULT.xmlDepth(),
            Integer.MAX_VALUE,
            Duration.ZERO,
            Duration.ZERO,
            Duration.ZERO);

    private PastedInput() {}

    static SamlMessage read(byte[] input) {
        if (isXml(input) || input.length > MetadataReader.MOST_BYTES) {
            return SamlMessage.bare(MetadataReader.GATE.document(input));
        }
        // Mail and terminals wrap lines and add quotes, and a page's source escapes each ampersand.
        String text = new String(input, UTF_8).replaceAll("[\\s\"'\\uFEFF]", "").replace("&amp;", "&");
        if (text.isEmpty()) {
            throw new Refusal(ErrorCode.MESSAGE_MISSING, "XML, base64 or a URL", "nothing");
        }
        Matcher parameter = PARAMETER.matcher(text);
        boolean named = parameter.find();
        byte[] decoded = base64(named ? parameter.group(1) : text);
        if (isXml(decoded)) {
            return SamlMessage.bare(MetadataReader.GATE.document(decoded));
        }
        String query = named
                ? text.substring(text.lastIndexOf('?', parameter.start()) + 1).replaceFirst("#.*", "")
                : "SAMLRequest=" + text;
        return new HttpBindings(LIMITS, MetadataReader.GATE).readRedirect(query);
    }

    private static boolean isXml(byte[] bytes) {
        return XML.matcher(new String(bytes, StandardCharsets.ISO_8859_1)).lookingAt();
    }

    private static byte[] base64(String text) {
        try {
            return Base64.getDecoder()
                    .decode(URLDecoder.decode(text.replace("+", "%2B"), UTF_8).replaceAll("\\s", ""));
        } catch (IllegalArgumentException e) {
            throw new Refusal(
                    ErrorCode.ENCODING_INVALID, "XML, base64, or a URL with SAMLRequest or SAMLResponse", "other text");
        }
    }
}
