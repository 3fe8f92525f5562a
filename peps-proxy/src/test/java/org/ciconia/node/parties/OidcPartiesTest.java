package org.ciconia.node.parties;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.nimbusds.jose.jwk.JWK;
import com.nimbusds.jose.jwk.JWKSet;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.time.Clock;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.assertj.core.api.Assertions;
import org.ciconia.identity.model.Level;
import org.ciconia.identity.party.Party;
import org.ciconia.node.support.TestNode;
import org.ciconia.oidc.party.ClientSecrets;
import org.ciconia.oidc.party.OidcEndpoints;
import org.ciconia.oidc.party.OpenIdProvider;
import org.ciconia.oidc.party.RelyingParty;
import org.ciconia.registry.party.Registry;
import org.ciconia.saml.party.SamlParty;
import org.ciconia.testkit.AdminApi;
import org.ciconia.testkit.EmbeddedServer;
import org.ciconia.testkit.HandmadeIdp;
import org.ciconia.testkit.HandmadeSp;
import org.ciconia.testkit.HandmadeWallet;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** OpenID Connect clients and providers go through the registry like any other party, and their secrets stay out of it. */
class OidcPartiesTest {
    private static final String SECRET = "an-invented-secret-for-the-registry";
    private static final Map<String, Object> CLIENT = Map.of(
            "client_id",
            "https://Shop.example/app",
            "client_name",
            "The shop",
            "client_secret",
            SECRET,
            "redirect_uris",
            List.of("https://shop.example/back"),
            "id_token_signed_response_alg",
            "ES256",
            "logo_uri",
            "https://shop.example/logo");

    private final AdminApi admin = TestNode.SERVER.admin();
    private final Map<String, String> published = new ConcurrentHashMap<>();
    private HttpServer provider;
    private String issuer;

    @BeforeEach
    void publishAProvider() throws IOException {
        TestNode.reset();
        provider = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
        provider.createContext("/", exchange -> {
            byte[] body = published
                    .getOrDefault(exchange.getRequestURI().getPath(), "")
                    .getBytes(UTF_8);
            exchange.sendResponseHeaders(body.length == 0 ? 404 : 200, 0);
            exchange.getResponseBody().write(body);
            exchange.close();
        });
        provider.start();
        issuer = "http://127.0.0.1:" + provider.getAddress().getPort();
        published.put(OidcEndpoints.DISCOVERY, discovery(issuer, "/token"));
    }

    @AfterEach
    void stopIt() {
        provider.stop(0);
    }

    @Test
    void aClientIsNamedAfterItsIdAndWhatIsShownOfItCanBeAppliedAgain() {
        JsonNode added = admin.call("POST", "/api/parties", Map.of("kind", "sp", "profile", "oidc", "metadata", CLIENT))
                .ok();

        assertThat(added.get("name").asString()).isEqualTo("shop-example-app");
        assertThat(added.get("displayName").asString()).isEqualTo("The shop");
        assertThat(added.at("/toRegister/issuer").asString()).isEqualTo(TestNode.URL);
        assertThat(admin.change("shop-example-app", Map.of("leastLevel", "low"))
                        .ok()
                        .get("findings")
                        .toString())
                .contains("logo_uri");
        ObjectNode export = admin.get("/api/parties/shop-example-app")
                .withObject("definition")
                .set("metadata", added.get("metadata"));
        export.remove("name");
        assertThat(admin.call("POST", "/api/apply", List.of(export))
                        .ok()
                        .at("/0/action")
                        .asString())
                .isEqualTo("keep");
        assertSecretIsNowhere("shop-example-app");
    }

    @Test
    void aClientKeepsItsIdentifiersWhenItsIdChangesAndCanBeRolledBack() {
        admin.add("sp", "renamed", with("client_id", "first"), "profile", "oidc", "enabled", true)
                .ok();
        admin.change("renamed", Map.of("metadata", with("client_id", "second"))).ok();

        assertThat(served("renamed").namespace()).isEqualTo("first");
        assertThat(admin.get("/api/parties/renamed/history")
                        .at("/0/differences")
                        .toString())
                .contains("client_id: first → second", "client_secret: hash");
        admin.call("POST", "/api/parties/renamed/rollback?to=1", null).ok();
        assertThat(served("renamed").requesterId()).contains("first");
        assertThat(admin.add("sp", "twin", with("client_id", "first"), "profile", "oidc")
                        .body())
                .contains("entity-taken");
    }

    @Test
    void aServiceChangesItsProtocolOnlyWithNewMetadata() {
        admin.add(
                        "sp",
                        "convert",
                        new HandmadeSp("stork").metadata().replaceFirst("entityID=.", "$0urn:convert:"),
                        "profile",
                        "stork",
                        "enabled",
                        true)
                .ok();
        String namespace = served("convert").namespace();

        assertThat(admin.change("convert", Map.of("profile", "oidc")).body()).contains("needs new metadata");
        assertThat(admin.change("convert", Map.of("metadata", CLIENT)).body()).contains("--profile oidc");
        admin.change("convert", Map.of("profile", "oidc", "metadata", with("client_id", "convert")))
                .ok();
        assertThat(served("convert"))
                .isInstanceOf(RelyingParty.class)
                .extracting(Party::namespace)
                .isEqualTo(namespace);
        admin.call("POST", "/api/parties/convert/rollback?to=1&confirm=true", null)
                .ok();
        assertThat(served("convert")).isInstanceOf(SamlParty.class);
    }

    @Test
    void aProviderIsFetchedAndFollowedButNotToAnotherIssuer() {
        JsonNode added = admin.add("idp", "followed", issuer + "/", "profile", "oidc", "enabled", true)
                .ok();
        assertThat(added.at("/toRegister/jwks_uri").asString()).isEqualTo(TestNode.URL + "/oidc/jwks");

        published.put(OidcEndpoints.DISCOVERY, discovery(issuer, "/token2"));
        admin.call("POST", "/api/parties/followed/refresh", null).ok();
        published.put(OidcEndpoints.DISCOVERY, discovery(issuer + "/other", "/token3"));

        assertThat(admin.call("POST", "/api/parties/followed/refresh", null).errors())
                .containsExactly("issuer-mismatch");
        assertThat(((OpenIdProvider) served("followed")).metadata().getTokenEndpointURI())
                .hasPath("/token2");
        assertThat(new StaffBrowser().open("/").text()).contains("could not be renewed");
    }

    @Test
    void aProviderMovesOnlyWhenThatIsConfirmed() {
        admin.add("idp", "moving", issuer, "profile", "oidc", "enabled", true).ok();
        String moved = discovery(issuer + "/moved", "/token");

        assertThat(admin.change("moving", Map.of("metadata", moved)).body()).contains("moved-from " + issuer);
        admin.change("moving", Map.of("metadata", moved, "movedFrom", issuer)).ok();
        assertThat(served("moving").namespace()).isEqualTo(issuer);
    }

    @Test
    void theCheckFetchesAProvidersKeys() throws Exception {
        admin.add("idp", "keyed", issuer, "profile", "oidc").ok();

        assertThat(admin.call("POST", "/api/parties/keyed/check", null).errors())
                .containsExactly("keys-unreachable");
        published.put("/keys", "{\"keys\": []}");
        assertThat(admin.call("POST", "/api/parties/keyed/check", null).errors())
                .containsExactly("jwks-unusable");
        published.put("/keys", new JWKSet(JWK.parse(TestNode.PARTNER.certificate())).toString());
        assertThat(admin.call("POST", "/api/parties/keyed/check", null)
                        .ok()
                        .get("reached")
                        .toString())
                .contains("publishes 1 key");
    }

    @Test
    void aProvidersSecretIsHiddenAndOutlastsOtherChanges() {
        admin.add("idp", "secretive", issuer, "profile", "oidc", "enabled", true, "clientSecret", SECRET + "-old")
                .ok();
        JsonNode shown =
                admin.change("secretive", Map.of("clientSecret", SECRET)).ok().get("definition");
        StaffBrowser staff = new StaffBrowser();

        assertThat(admin.call("POST", "/api/apply", List.of(shown))
                        .ok()
                        .at("/0/action")
                        .asString())
                .isEqualTo("keep");
        assertThat(admin.get("/api/parties/secretive/history").toString())
                .contains("client-secret: changed")
                .doesNotContain("sealed:");
        staff.send(staff.open("/parties/secretive/edit"), "level", "high");
        assertThat(served("secretive").policy().highestLevel()).isEqualTo(Level.HIGH);
        assertThat(((OpenIdProvider) served("secretive")).account().secret()).isEqualTo(SECRET);
        assertSecretIsNowhere("secretive");
        assertThat(admin.add("idp", "samlish", new HandmadeIdp("samlish").metadata(), "clientSecret", SECRET)
                        .body())
                .contains("client-secret has no meaning for a party that speaks SAML");
    }

    @Test
    void aRefusedFormKeepsNoSecretAndStillSavesTheRightOne() {
        StaffBrowser staff = new StaffBrowser();
        String json = JsonMapper.shared().writeValueAsString(with("client_id", "typed"));
        Document pasted = staff.send(
                staff.click(staff.open("/"), "Add an OpenID Connect client"), "name", "Not A Name", "metadata", json);
        Document chosen = staff.send(staff.open("/new/sp"), "name", "mistaken", "file", json);
        Document ofProvider = staff.send(
                staff.open("/new/idp/oidc"), "name", "Not A Name", "metadata", issuer, "clientSecret", SECRET);

        assertThat(List.of(pasted, chosen, ofProvider))
                .allSatisfy(page ->
                        assertThat(page.html()).contains("Nothing was saved").doesNotContain(SECRET));
        assertThat(pasted.select("[name=allowUnsigned], [name=identifier], [name=profile]"))
                .isEmpty();
        assertThat(staff.open("/new/idp").select("[name=clientSecret], option[value=oidc]"))
                .isEmpty();
        assertThat(staff.send(pasted, "name", "typed").select("[data-metadata]").text())
                .contains("https://shop.example/back");
        staff.send(ofProvider, "name", "typed-provider");
        admin.change("typed-provider", Map.of("enabled", true)).ok();
        assertThat(admin.get("/api/parties/typed").at("/metadata/client_secret").asString())
                .isEqualTo(ClientSecrets.hash("typed", SECRET));
        assertThat(((OpenIdProvider) served("typed-provider")).account().secret())
                .isEqualTo(SECRET);
        assertSecretIsNowhere("typed");
    }

    @Test
    void aConflictKeepsTheOtherPersonsMetadata() {
        admin.add("sp", "shared", with("client_id", "shared"), "profile", "oidc")
                .ok();
        StaffBrowser staff = new StaffBrowser();
        Document form = staff.open("/parties/shared/edit");
        staff.send(form, "metadata", form.expectFirst("#metadata").val().replace("/back", "/elsewhere"));

        Document conflict = staff.send(form, "leastLevel", "low");
        assertThat(conflict.select("[data-unseen]").text()).contains("/back → https://shop.example/elsewhere");
        staff.send(conflict);

        assertThat(admin.get("/api/parties/shared").toString()).contains("/elsewhere", "\"leastLevel\":\"low\"");
    }

    /** A node is slow to start, so this one shows a wallet scheme too. */
    @Test
    void bothMayStandInTheSettings() {
        EmbeddedServer node = TestNode.prepare();
        node.write("client.json", JsonMapper.shared().writeValueAsString(CLIENT));
        node.write("provider.secret", SECRET + "\r\n");
        try (HandmadeWallet wallet = new HandmadeWallet(Clock.systemUTC(), "DE")) {
            node.write("scheme.json", wallet.schemeDocument("https://listed.wallet.example.org"));
        }

        TestNode.startAnother(
                node,
                "parties:",
                "  - {name: listed-wallet, kind: idp, profile: wallet, metadata: 'DIR/scheme.json'}",
                "  - {name: listed-client, kind: sp, profile: oidc, metadata: 'DIR/client.json'}",
                "  - {name: listed-provider, kind: idp, profile: oidc, metadata: '" + issuer
                        + "', client-secret-file: 'DIR/provider.secret'}");

        assertThat(node.admin()
                        .get("/api/parties")
                        .valueStream()
                        .map(party -> party.get("enabled").asBoolean()))
                .containsExactly(true, true, true);
        assertThat(node.admin().get("/api/parties/listed-wallet").get("findings"))
                .isEmpty();
        assertThat(node.admin()
                        .get("/api/parties/listed-provider")
                        .at("/definition/clientSecret")
                        .asString())
                .isEqualTo("(hidden)");
        assertThat(databaseOf(node)).contains("listed-provider").doesNotContain(SECRET);
    }

    private void assertSecretIsNowhere(String party) {
        StaffBrowser staff = new StaffBrowser();
        for (String page : List.of("", "/history", "/edit")) {
            assertThat(staff.open("/parties/" + party + page).html()).doesNotContain(SECRET, "sealed:");
        }
        assertThat(admin.get("/api/parties") + " " + admin.get("/api/parties/" + party + "/history"))
                .doesNotContain(SECRET, "sealed:");
        assertThat(TestNode.logged(SECRET)).isEmpty();
        // Documents are stored as base64, which has three ways to spell a text.
        String database = databaseOf(TestNode.SERVER);
        assertThat(database.contains(party)).isTrue();
        assertThat(Stream.concat(
                        Stream.of(SECRET),
                        Stream.of(0, 1, 2)
                                .map(skip -> Base64.getEncoder()
                                        .encodeToString(SECRET.substring(skip, skip + 30)
                                                .getBytes(UTF_8)))))
                .noneMatch(database::contains);
    }

    private static String databaseOf(EmbeddedServer node) {
        return Stream.of("node.db", "node.db-wal")
                .map(node::file)
                .filter(Files::exists)
                .map(file -> Assertions.contentOf(file.toFile(), StandardCharsets.ISO_8859_1))
                .collect(Collectors.joining());
    }

    private static Party served(String name) {
        return TestNode.bean(Registry.class).parties().named(name);
    }

    private static Map<String, Object> with(String member, String value) {
        Map<String, Object> changed = new HashMap<>(CLIENT);
        changed.put(member, value);
        return changed;
    }

    private static String discovery(String issuer, String tokenPath) {
        return """
        {"issuer": "%1$s", "authorization_endpoint": "%1$s/auth", "token_endpoint": "%1$s%2$s", "jwks_uri": "%1$s/keys"}""".formatted(issuer, tokenPath);
    }
}
