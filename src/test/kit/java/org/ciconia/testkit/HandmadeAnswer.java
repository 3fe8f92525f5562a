package org.ciconia.testkit;

import com.nimbusds.jose.EncryptionMethod;
import com.nimbusds.jose.JWEAlgorithm;
import com.nimbusds.jose.JWEHeader;
import com.nimbusds.jose.JWEObject;
import com.nimbusds.jose.Payload;
import com.nimbusds.jose.crypto.ECDHEncrypter;
import com.nimbusds.jose.jwk.Curve;
import com.nimbusds.jose.jwk.ECKey;
import com.nimbusds.jose.jwk.gen.ECKeyGenerator;
import java.security.PrivateKey;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.ciconia.identity.crypto.Credential;
import org.ciconia.identity.crypto.Crypto;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A wallet's valid answer about an invented citizen. A test changes one field, and then takes the {@link #response}. */
public final class HandmadeAnswer {
    /** The claims of the request. */
    public final JsonNode request;

    /** The header and the claims that are always shown, in the issuer's JWT. */
    public final Map<String, Object> header = new HashMap<>();

    public final Map<String, Object> payload = new HashMap<>();

    /** The citizen's claims. Each is disclosed on its own, and so is each member of an object. Remove one to withhold it. */
    public final Map<String, Object> claims = new LinkedHashMap<>();

    public final Map<String, Object> bindingHeader = new HashMap<>(Map.of("alg", "ES256", "typ", "kb+jwt"));
    public final Map<String, Object> binding = new HashMap<>();

    /** Beside {@code vp_token}, or in its place. */
    public final Map<String, Object> parameters = new HashMap<>();

    public PrivateKey issuerKey;

    /** Null for no key binding. */
    public PrivateKey bindingKey;

    /** Otherwise it discloses the first set of claims in the query that it has, or what it has of the last. */
    public boolean disclosesAll;

    /** Otherwise a claim that is asked for is disclosed with all its members. */
    public boolean disclosesOnlyNamedMembers;

    /** Changes the disclosures before the key binding is made. */
    public Consumer<List<String>> disclosures = list -> {};

    public JWEHeader.Builder encryption;

    private final HandmadeWallet wallet;

    HandmadeAnswer(HandmadeWallet wallet, JsonNode request) {
        this.wallet = wallet;
        this.request = request;
        long now = wallet.clock.instant().getEpochSecond();
        ECKey holder = unchecked(() -> new ECKeyGenerator(Curve.P_256).generate());
        bindingKey = unchecked(holder::toPrivateKey);
        header.put("typ", "dc+sd-jwt");
        signedBy(wallet.signer);
        payload.putAll(Map.of("iss", "https://pid.example.org", "vct", "urn:eudi:pid:1", "_sd_alg", "sha-256"));
        payload.putAll(Map.of("iat", now - 3600, "exp", now + 30 * 86_400));
        payload.put("cnf", Map.of("jwk", holder.toPublicJWK().toJSONObject()));
        statusAt(HandmadeWallet.VALID);
        claims.putAll(Map.of("given_name", "Erika", "family_name", "Mustermann", "birthdate", "1984-01-26", "sex", 2));
        claims.put("nationalities", List.of("DE"));
        claims.put("place_of_birth", Map.of("locality", "Berlin", "country", "DE"));
        claims.put(
                "address",
                Map.of(
                        "street_address",
                        "Heidestraße 17",
                        "postal_code",
                        "51147",
                        "locality",
                        "Köln",
                        "country",
                        "DE"));
        claims.put("age_equal_or_over", Map.of("18", true, "65", false));
        claims.put(HandmadeWallet.IDENTIFYING_CLAIM, "T22000129");
        claims.put("issuing_country", wallet.country);
        binding.putAll(Map.of(
                "nonce",
                request.path("nonce").asString(),
                "aud",
                request.path("client_id").asString(),
                "iat",
                now));
        parameters.put("state", request.path("state").asString());
        encryption = new JWEHeader.Builder(JWEAlgorithm.ECDH_ES, EncryptionMethod.A128GCM)
                .keyID(recipient().getKeyID());
    }

    public HandmadeAnswer with(Consumer<HandmadeAnswer> change) {
        change.accept(this);
        return this;
    }

    public HandmadeAnswer signedBy(Credential signer) {
        header.put("x5c", HandmadeWallet.x5c(signer));
        header.put("alg", HandmadeWallet.algorithmOf(signer.key()).getName());
        issuerKey = signer.key();
        return this;
    }

    public HandmadeAnswer statusAt(long index) {
        payload.put("status", Map.of("status_list", Map.of("uri", wallet.statusUri(), "idx", index)));
        return this;
    }

    public String presentation() {
        List<String> shown = new ArrayList<>();
        Map<String, Object> signed = new HashMap<>(payload);
        List<Object> digests = new ArrayList<>((List<?>) payload.getOrDefault("_sd", List.of()));
        digests.addAll(conceal(claims, "/", wanted(), shown));
        signed.put("_sd", digests);
        disclosures.accept(shown);
        shown.add(0, HandmadeWallet.sign(header, signed, issuerKey));
        String bound = String.join("~", shown) + "~";
        Map<String, Object> proof = new HashMap<>(binding);
        proof.putIfAbsent("sd_hash", HandmadeWallet.digest(bound));
        return bindingKey == null ? bound : bound + HandmadeWallet.sign(bindingHeader, proof, bindingKey);
    }

    /** The JWE for the form field {@code response}. */
    public String response() {
        Map<String, Object> body = new HashMap<>(parameters);
        body.putIfAbsent("vp_token", Map.of(query().path("id").asString(), List.of(presentation())));
        return encrypted(JsonMapper.shared().writeValueAsString(body));
    }

    public String encrypted(String text) {
        JWEObject jwe = new JWEObject(encryption.build(), new Payload(text));
        return unchecked(() -> {
            jwe.encrypt(new ECDHEncrypter(recipient()));
            return jwe.serialize();
        });
    }

    public String responseUri() {
        return request.path("response_uri").asString();
    }

    private JsonNode query() {
        return request.at("/dcql_query/credentials/0");
    }

    private ECKey recipient() {
        return unchecked(
                () -> ECKey.parse(request.at("/client_metadata/jwks/keys/0").toString()));
    }

    /** As JSON pointers that end in a slash. */
    private List<String> wanted() {
        if (disclosesAll) {
            return List.of("/");
        }
        Map<String, String> paths = new HashMap<>();
        query().path("claims")
                .forEach(claim -> paths.put(
                        claim.path("id").asString(),
                        claim.path("path")
                                .valueStream()
                                .map(step -> step.isNull() ? "0" : step.asString())
                                .collect(Collectors.joining("/", "/", "/"))));
        JsonNode held = JsonMapper.shared().valueToTree(claims);
        List<String> chosen = List.copyOf(paths.values());
        for (JsonNode set : query().path("claim_sets")) {
            chosen = set.valueStream().map(id -> paths.get(id.asString())).toList();
            if (chosen.stream()
                    .noneMatch(path ->
                            held.at(path.substring(0, path.length() - 1)).isMissingNode())) {
                break;
            }
        }
        return chosen;
    }

    private List<String> conceal(Map<?, ?> object, String at, List<String> wanted, List<String> shown) {
        List<String> digests = new ArrayList<>();
        object.forEach((name, value) -> {
            String path = at + name + "/";
            Object hidden =
                    value instanceof Map<?, ?> inner ? Map.of("_sd", conceal(inner, path, wanted, shown)) : value;
            String disclosure = HandmadeWallet.encode(Arrays.asList(Crypto.randomToken(), name, hidden));
            digests.add(HandmadeWallet.digest(disclosure));
            if (wanted.stream()
                    .anyMatch(one -> one.startsWith(path) || (!disclosesOnlyNamedMembers && path.startsWith(one)))) {
                shown.add(disclosure);
            }
        });
        return digests;
    }

    private static <T> T unchecked(Callable<T> work) {
        try {
            return work.call();
        } catch (Exception e) {
            throw new IllegalStateException(e);
        }
    }
}
