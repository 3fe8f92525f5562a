package org.ciconia.wallet.inspect;

import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.ciconia.identity.crypto.Certificates;
import org.ciconia.identity.party.Definition;
import org.ciconia.identity.party.Protocol;
import org.ciconia.identity.problem.Finding;
import org.ciconia.identity.problem.InvalidInput;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.oidc.inspect.OidcInspector;
import org.ciconia.oidc.metadata.JsonDocument;
import org.ciconia.wallet.credential.Json;
import org.ciconia.wallet.credential.Jws;
import org.ciconia.wallet.metadata.SchemeTrust;

/** Explains a presentation, an SD-JWT, a request to a wallet or a scheme. It contacts nobody, and what it reads is not for logging in with. */
public record WalletInspector(TrustedIssuers trusted, Clock clock) {
    private static final Pattern SD_JWT = Pattern.compile("e[wy][\\w.=-]*+~");

    public static boolean recognises(byte[] input) {
        String text = OidcInspector.asPasted(input);
        return SD_JWT.matcher(text).lookingAt() || (text.startsWith("{") ? isScheme(input) : isRequest(text));
    }

    /** @param input what {@link #recognises} has accepted */
    public WalletReport inspect(byte[] input) {
        String text = OidcInspector.asPasted(input);
        if (input.length > JsonDocument.MOST_BYTES) {
            return unreadable(Finding.error("message-too-large", "It is larger than 256 KiB."));
        }
        if (text.startsWith("{")) {
            return scheme(input);
        }
        try {
            return SD_JWT.matcher(text).lookingAt()
                    ? new PresentationReports(trusted, clock).of(text)
                    : new RequestReports(trusted, clock.instant()).of(Jws.parse("the request", text));
        } catch (Refusal refusal) {
            return unreadable(Finding.error(refusal.error().code(), refusal.sentence()));
        }
    }

    private WalletReport scheme(byte[] input) {
        SchemeTrust.Examined examined = SchemeTrust.withoutNode(clock)
                .examine(Definition.of(Map.of("kind", "idp", "profile", Protocol.WALLET.key())), input);
        return new WalletReport.Scheme(
                "wallet-scheme",
                examined.document() == null
                        ? Map.of()
                        : examined.document()
                                .parts(anchor -> anchor.getSubjectX500Principal() + ", SHA-256 "
                                        + Certificates.fingerprint(anchor)),
                examined.findings());
    }

    private static boolean isScheme(byte[] input) {
        try {
            JsonDocument json = JsonDocument.parse(input);
            return json.has("issuers") && !json.has("issuer");
        } catch (InvalidInput e) {
            return false;
        }
    }

    /** OpenID Connect has request objects of the same type, so only the claims tell. */
    private static boolean isRequest(String text) {
        try {
            Json claims = Jws.parse("the request", text).claims();
            return claims.has("dcql_query")
                    || "vp_token".equals(claims.members().get("response_type"));
        } catch (Refusal refusal) {
            return false;
        }
    }

    private static WalletReport unreadable(Finding why) {
        return new WalletReport.Unreadable("unreadable", List.of(why));
    }
}
