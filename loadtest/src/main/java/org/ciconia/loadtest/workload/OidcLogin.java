package org.ciconia.loadtest.workload;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URI;
import java.net.URLDecoder;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ciconia.common.CommandFailure;
import org.ciconia.loadtest.workload.WholeLogin.Citizen;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A login at a node by OpenID Connect. The kit is both the browser and the client, and counts a login only if the ID token names that citizen. */
public final class OidcLogin implements Workload {

    private static final Base64.Encoder BASE64 = Base64.getUrlEncoder().withoutPadding();

    /** @param secret absent for a public client */
    public record Client(String id, @Nullable String secret, String redirectUri) {

        /** Reads the file with which the client was registered. */
        public static Client in(Path file) {
            try {
                JsonNode json = JsonMapper.shared().readTree(file);
                JsonNode redirectUri = json.path("redirect_uris").path(0);
                CommandFailure.unless(
                        json.path("client_id").isString() && redirectUri.isString(),
                        file + " needs a client_id and redirect_uris.");
                CommandFailure.unless(
                        json.path("client_secret").isString()
                                || json.path("token_endpoint_auth_method")
                                        .asString("")
                                        .equals("none"),
                        file + " must hold a client_secret, or describe a public client. The kit has no private key.");
                return new Client(
                        json.path("client_id").asString(),
                        json.path("client_secret").asString(null),
                        redirectUri.asString());
            } catch (JacksonException e) {
                throw new CommandFailure("cannot read " + file + " as JSON.", e);
            }
        }
    }

    private final String issuer;
    private final Client client;
    private final List<Citizen> citizens;
    private final AtomicInteger turn = new AtomicInteger();

    public OidcLogin(URI issuer, Client client, List<Citizen> citizens) {
        this.issuer = issuer.toString().replaceFirst("/$", "");
        this.client = client;
        this.citizens = citizens;
    }

    @Override
    public Script next() {
        return new CodeFlow(citizens.get(Math.floorMod(turn.getAndIncrement(), citizens.size())));
    }

    private final class CodeFlow implements Script {

        private final String state = UUID.randomUUID().toString();
        private final String verifier = UUID.randomUUID() + "-" + UUID.randomUUID();
        private final URI token = URI.create(issuer + "/oidc/token");
        private final Citizen citizen;
        private final FormLogin pages;

        CodeFlow(Citizen citizen) {
            this.citizen = citizen;
            String request = Call.encoded(List.of(
                    Map.entry("client_id", client.id()),
                    Map.entry("redirect_uri", client.redirectUri()),
                    Map.entry("response_type", "code"),
                    Map.entry("scope", "openid profile"),
                    Map.entry("acr_values", "http://eidas.europa.eu/LoA/substantial"),
                    Map.entry("state", state),
                    Map.entry("nonce", state),
                    Map.entry("code_challenge", challengeOf(verifier)),
                    Map.entry("code_challenge_method", "S256")));
            this.pages = new FormLogin(
                    new Call(URI.create(issuer + "/oidc/authorize?" + request), null),
                    citizen.typed(),
                    WholeLogin::refusalOn);
        }

        @Override
        public Call first() {
            return pages.first();
        }

        @Override
        public Move after(Call call, Answer answer) {
            if (call.url().equals(token)) {
                return answer.status() == 200
                        ? check(answer.body())
                        : new Move.Fail("HTTP " + answer.status() + " for the code");
            }
            String location = answer.location();
            return location != null && location.startsWith(client.redirectUri())
                    ? redeem(URI.create(location))
                    : pages.after(call, answer);
        }

        private Move redeem(URI callback) {
            Map<String, String> answer = Stream.of(
                            String.valueOf(callback.getRawQuery()).split("&"))
                    .map(pair -> pair.split("=", 2))
                    .filter(pair -> pair.length == 2)
                    .collect(Collectors.toMap(
                            pair -> pair[0], pair -> URLDecoder.decode(pair[1], UTF_8), (first, second) -> second));
            String code = answer.get("code");
            if (code == null || !state.equals(answer.get("state"))) {
                return new Move.Fail("refused with " + answer.getOrDefault("error", "another login's state"));
            }
            Map<String, String> form = new LinkedHashMap<>(Map.of(
                    "grant_type",
                    "authorization_code",
                    "code",
                    code,
                    "redirect_uri",
                    client.redirectUri(),
                    "code_verifier",
                    verifier,
                    "client_id",
                    client.id()));
            Optional.ofNullable(client.secret()).ifPresent(secret -> form.put("client_secret", secret));
            return new Move.Go(new Call(token, List.copyOf(form.entrySet())));
        }

        /** The token has come straight from the node, so a client need not check its signature. */
        private Move check(String body) {
            try {
                String[] parts = JsonMapper.shared()
                        .readTree(body)
                        .path("id_token")
                        .asString("")
                        .split("\\.", -1);
                JsonNode claims =
                        JsonMapper.shared().readTree(Base64.getUrlDecoder().decode(parts.length == 3 ? parts[1] : ""));
                boolean right = claims.path("nonce").asString("").equals(state)
                        && claims.path("sub").asString("").startsWith(citizen.country() + "/")
                        && citizen.shown()
                                .getOrDefault("surname", Set.of())
                                .contains(claims.path("family_name").asString(""));
                return right ? new Move.Succeed() : new Move.Fail("signed in as someone else");
            } catch (JacksonException | IllegalArgumentException e) {
                return new Move.Fail("an answer without an ID token");
            }
        }
    }

    private static String challengeOf(String verifier) {
        try {
            return BASE64.encodeToString(MessageDigest.getInstance("SHA-256").digest(verifier.getBytes(UTF_8)));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }
}
