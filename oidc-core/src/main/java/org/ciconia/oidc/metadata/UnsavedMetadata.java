package org.ciconia.oidc.metadata;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.Base64;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.ciconia.identity.problem.InvalidInput;

/** Makes metadata that was refused, or not yet judged, safe to keep and to show again. */
public final class UnsavedMetadata {
    /** It is too short for a secret, and no number, so what holds it is still refused. */
    private static final String REMOVED = "(removed)";

    /** A member whose name or place says that it is secret. It is found in broken JSON too. */
    private static final Pattern SECRETS = Pattern.compile(
            "(?i)((?<![\\w])(?:[\\w]{0,40}(?:secret|access_token|password)|" + String.join("|", KeySets.PRIVATE)
                    + ")[\"'”]?\\s*+[:=]\\s*+)" + "(\"(?:[^\"\\\\\\n]++|\\\\.)*+\"?|[^\\n]*+)");

    /** XML, a URL, or a file that is not text. */
    private static final Pattern OTHER = Pattern.compile("[^!-~]*+(<|https?://)|(?s).{0,3}[\\x01-\\x08\\x0E-\\x1F]");

    private UnsavedMetadata() {}

    /** A client's secret becomes its hash if the JSON is sound enough for that, and is removed otherwise. XML and URLs stay as they are. */
    public static byte[] withoutSecrets(byte[] document) {
        String text = new String(document, UTF_8).replace("\0", "");
        if (OTHER.matcher(text).lookingAt()) {
            return document;
        }
        if (text.matches("[A-Za-z0-9+/=\\s]++")) {
            return withoutSecretsInBase64(document);
        }
        Optional<String> hash = hashIn(document);
        String safe = SECRETS.matcher(text)
                .replaceAll(member -> Matcher.quoteReplacement(member.group(1)
                        + '"'
                        + hash.filter(known -> member.group(1).startsWith(ClientMetadata.SECRET))
                                .orElse(REMOVED)
                        + '"'));
        return safe.equals(text) ? document : safe.replaceFirst("^[^!-~]+", "").getBytes(UTF_8);
    }

    private static byte[] withoutSecretsInBase64(byte[] encoded) {
        try {
            byte[] plain = Base64.getMimeDecoder().decode(encoded);
            byte[] safe = new String(plain, UTF_8).contains("{") ? withoutSecrets(plain) : plain;
            return Arrays.equals(safe, plain) ? encoded : safe;
        } catch (IllegalArgumentException e) {
            return encoded;
        }
    }

    private static Optional<String> hashIn(byte[] document) {
        try {
            return new ClientMetadata(JsonDocument.parse(document)).secretHash();
        } catch (InvalidInput e) {
            return Optional.empty();
        }
    }
}
