package org.ciconia.wallet.metadata;

import java.security.cert.X509Certificate;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ciconia.identity.crypto.Certificates;
import org.ciconia.identity.model.Vocabulary;
import org.ciconia.identity.party.CommonSettings;
import org.ciconia.identity.party.Definition;
import org.ciconia.identity.party.Field;
import org.ciconia.identity.problem.InvalidInput;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.oidc.claims.ClaimMapping;
import org.ciconia.oidc.metadata.JsonDocument;
import org.ciconia.oidc.metadata.ProviderMetadata;
import org.ciconia.wallet.party.PidIssuer;
import org.ciconia.wallet.party.WalletScheme;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The JSON document that describes a wallet scheme. A mistake is an {@link InvalidInput} that names the member. */
public record SchemeDocument(JsonDocument json) {
    static final List<String> MEMBERS = List.of("id", "link", "vct", "issuers", ProviderMetadata.TEST_IDP);
    static final String EXAMPLE = "{\"id\": \"https://wallet.example.org\", \"issuers\": [{\"id\": \"pid-provider\","
            + " \"anchors\": [\"MIIB...\"], \"identifier\": \"personal_administrative_number\"}]}";

    private static final int MOST_ISSUERS = 50;

    public static SchemeDocument parse(byte[] document) {
        InvalidInput.unless(
                !Anchors.isCertificateFile(document),
                "This is a certificate or a key, and a scheme is a JSON document that lists certificates. Write "
                        + EXAMPLE + ", with the certificate's base64 on one line in place of MIIB");
        return new SchemeDocument(JsonDocument.parse(document));
    }

    public String id() {
        return json.required("id");
    }

    public String link() {
        return json.text("link").orElse(WalletScheme.DEFAULT_LINK);
    }

    public List<String> vcts() {
        return json.has("vct") ? json.texts("vct").stream().distinct().toList() : List.of(WalletScheme.DEFAULT_VCT);
    }

    public List<PidIssuer> issuers() {
        return entries().stream().map(IssuerEntry::issuer).toList();
    }

    /** The link, if a browser goes there and not to an app. */
    public List<String> endpoints() {
        return link().startsWith("http") ? List.of(link()) : List.of();
    }

    /** All that it says, by subject and in a fixed order, so that two documents can be compared. */
    public Map<String, List<String>> parts(Function<X509Certificate, String> described) {
        Map<String, List<String>> parts = new LinkedHashMap<>();
        parts.put("id", List.of(id()));
        parts.put("link", List.of(link()));
        parts.put("vct", vcts().stream().sorted().toList());
        for (PidIssuer issuer : issuers()) {
            parts.put(
                    "anchors of " + issuer.id(),
                    issuer.anchors().stream().map(described).sorted().toList());
            parts.put(
                    "signer of " + issuer.id(),
                    Stream.ofNullable(issuer.signerName()).toList());
            parts.put(
                    "status signer of " + issuer.id(),
                    Stream.ofNullable(issuer.statusSignerName()).toList());
            parts.put(
                    "identifier of " + issuer.id(),
                    Stream.ofNullable(issuer.identifyingClaim()).toList());
        }
        parts.put("test system", isTest() ? List.of("true") : List.of());
        return parts;
    }

    /** Equal for two documents that differ only in their layout, their order and the defaults that they spell out. */
    public Object substance() {
        return parts(Certificates::fingerprint);
    }

    public WalletScheme party(Definition settings, String namespace, Vocabulary vocabulary) {
        CommonSettings common = new CommonSettings(settings);
        return new WalletScheme(
                settings.name(),
                common.displayName(settings.name()),
                common.country(),
                common.policy(vocabulary),
                namespace,
                link(),
                vcts(),
                issuers(),
                mappingIn(settings, vocabulary),
                settings.flag(Field.QR),
                settings.text(Field.REGISTRATION_CERTIFICATE).orElse(null));
    }

    /** The anchors tell too, because they may have been copied into another document. */
    boolean isTest() {
        return json.flag(ProviderMetadata.TEST_IDP)
                || issuers().stream()
                        .flatMap(issuer -> issuer.anchors().stream())
                        .anyMatch(Anchors::isOfMock);
    }

    List<IssuerEntry> entries() {
        JsonNode list = json.root().path("issuers");
        InvalidInput.unless(
                list.isArray() && !list.isEmpty() && list.valueStream().allMatch(JsonNode::isObject),
                "issuers must list at least one issuer, as in " + EXAMPLE);
        InvalidInput.unless(list.size() <= MOST_ISSUERS, "issuers takes at most " + MOST_ISSUERS + " issuers");
        return IntStream.range(0, list.size())
                .mapToObj(i -> new IssuerEntry(i + 1, new JsonDocument((ObjectNode) list.get(i))))
                .toList();
    }

    static ClaimMapping mappingIn(Definition settings, Vocabulary vocabulary) {
        return ClaimMapping.parse(List.of(), settings.list(Field.ATTRIBUTES), null, vocabulary);
    }

    /** A misspelt member would otherwise widen trust, or drop an identifier, without a word. */
    static void requireOnly(List<String> known, JsonDocument object) {
        List<String> unknown = object.root().propertyNames().stream()
                .filter(name -> !known.contains(name))
                .toList();
        InvalidInput.unless(
                unknown.isEmpty(),
                "It has the unknown member " + Refusal.oneLine(String.join(", ", unknown)) + ". These are known: "
                        + String.join(", ", known));
    }
}
