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

    private static final String NAME =
            "(?:\\w{0,40}(?:secret|access_token|password)|" + String.join("|", KeySets.PRIVATE) + ")";

    /** A quotation mark may be escaped, as in JSON that was copied out of a string. */
    private static final String QUOTE = "(?:\\\\{0,8}+[\"'“”])";

    /** A member whose name or place says that it is secret. It is found in broken JSON too, even without its colon. */
    private static final Pattern SECRETS = Pattern.compile("(?i)((?<!\\w)(?:"
            + NAME + QUOTE + "?+\\s*+[:=]"
            + "|(?<=[\"'“])" + NAME + QUOTE + "(?=\\s*+[^,\\]}])"
            + "|(?:client_secret|\\w{0,40}access_token)(?!\\w)" + QUOTE + "?+\\s*+[,;]?+"
            + ")\\s*+)(\"(?:[^\"\\\\\\n]++|\\\\.)*+\"?|[^\\n]*+)");

    private static final Pattern PRIVATE_KEY =
            Pattern.compile("(?s)-----BEGIN [A-Z0-9 ]{0,20}PRIVATE KEY.*?(?:-----END [A-Z0-9 ]{0,40}-{0,5}|\\z)");

    /** A password may hold a slash that should have been escaped. */
    private static final Pattern USER_INFO = Pattern.compile(
            "(:\\\\?/\\\\?/)(?:[^\\s\"/?#:]{0,500}+:(?!\\d*+\\\\?[/?#])[^\\s\"]{0,500}|[^\\s\"/?#]{0,500})@");

    private static final Pattern NOT_TEXT = Pattern.compile("(?s).{0,3}[\\x01-\\x08\\x0E-\\x1F]");
    private static final Pattern XML = Pattern.compile("[^!-~]*+<");
    private static final Pattern URL = Pattern.compile("[^!-~]*+https?://");

    private UnsavedMetadata() {}

    /** A client's secret becomes its hash if the JSON is sound enough for that, and is removed otherwise. XML loses only a private key, and a URL its user info. */
    public static byte[] withoutSecrets(byte[] document) {
        String text = new String(document, UTF_8).replace("\0", "");
        if (NOT_TEXT.matcher(text).lookingAt()) {
            return document;
        }
        if (text.matches("[A-Za-z0-9+/=\\s]++")) {
            return withoutSecretsInBase64(document);
        }
        String safe = PRIVATE_KEY.matcher(text).replaceAll(REMOVED);
        if (!XML.matcher(text).lookingAt()) {
            safe = withoutUserInfo(URL.matcher(text).lookingAt() ? safe : withoutMembers(safe, hashIn(document)));
        }
        return safe.equals(text) ? document : safe.replaceFirst("^[^!-~]+", "").getBytes(UTF_8);
    }

    public static String withoutUserInfo(String text) {
        return USER_INFO.matcher(text).replaceAll("$1" + REMOVED + "@");
    }

    private static String withoutMembers(String text, Optional<String> hash) {
        return SECRETS.matcher(text)
                .replaceAll(member -> Matcher.quoteReplacement(member.group(1)
                        + '"'
                        + hash.filter(known -> member.group(1).startsWith(ClientMetadata.SECRET))
                                .orElse(REMOVED)
                        + '"'));
    }

    private static byte[] withoutSecretsInBase64(byte[] encoded) {
        try {
            byte[] plain = Base64.getMimeDecoder().decode(encoded);
            String text = new String(plain, UTF_8);
            byte[] safe = text.contains("{") || text.contains("PRIVATE KEY") ? withoutSecrets(plain) : plain;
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
