package org.ciconia.node.parties;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.ciconia.node.support.HandmadeProvider;
import org.ciconia.node.support.TestNode;
import org.ciconia.oidc.party.ClientSecrets;
import org.ciconia.registry.party.Outcomes;
import org.ciconia.registry.party.PartyStore;
import org.ciconia.testkit.AdminApi;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** No change to a client or a provider silently widens its rights, or moves its identifiers or its redirect URI. */
class OidcChangesTest {

    private static final String SECRET = "an-invented-secret-for-a-change";
    private static final String ISS = "authorization_response_iss_parameter_supported";
    private static final String ASKED = "confirmation-needed";

    private final AdminApi admin = TestNode.SERVER.admin();
    private HandmadeProvider provider;

    @BeforeEach
    void start() throws IOException {
        TestNode.reset();
        provider = new HandmadeProvider();
    }

    @AfterEach
    void stop() {
        provider.close();
    }

    @Test
    void twoServicesNeverGetOneNamespace() {
        admin.add("sp", "mover", client("passed-on"), "profile", "oidc").ok();
        List<Object> both = List.of(entry("mover", "moved-on"), entry("taker", "passed-on"));

        assertThat(admin.call("POST", "/api/apply?confirm=true", both).body()).contains("entity-taken");
        admin.call("POST", "/api/apply", both.subList(0, 1)).ok();
        admin.call("POST", "/api/apply", both).ok();
        assertThat(TestNode.bean(PartyStore.class).live().stream().map(party -> party.namespace()))
                .hasSize(2)
                .doesNotHaveDuplicates();
    }

    @Test
    void aRemovedClientsSubjectsAreInheritedOnlyWhenThatIsConfirmed() {
        admin.add("sp", "gone", client("reused"), "profile", "oidc").ok();
        TestNode.bean(Outcomes.class).succeeded("gone", "some-idp");
        TestNode.reset();

        assertThat(admin.call("POST", "/api/parties", entry("heir", "reused")).body())
                .contains(ASKED, "that gone had");
        admin.call("POST", "/api/parties?confirm=true", entry("heir", "reused")).ok();
    }

    @Test
    void aClientCannotWidenItsOwnRights() {
        Map<String, Object> narrow = client("widening");
        narrow.remove("client_secret");
        narrow.putAll(Map.of(
                "jwks_uri",
                provider.issuer() + "/jwks",
                "scope",
                "openid email",
                "require_pushed_authorization_requests",
                true));
        publish(narrow);
        admin.add("sp", "widening", provider.issuer() + "/client", "profile", "oidc")
                .ok();

        for (String member : List.of("scope", "require_pushed_authorization_requests", "jwks_uri")) {
            Map<String, Object> wider = new HashMap<>(narrow);
            wider.remove(member);
            wider.put("token_endpoint_auth_method", wider.containsKey("jwks_uri") ? "private_key_jwt" : "none");
            publish(wider);
            assertThat(refresh("widening").body()).as(member).contains(ASKED);
        }
        narrow.put("scope", "openid");
        publish(narrow);
        refresh("widening").ok();
        admin.change("widening", Map.of("allowedAttributes", List.of("surname")))
                .ok();
    }

    @Test
    void aRedirectUriOutlastsWhatTheDocumentSaysOfIss() {
        String shared = admin.add("idp", "fickle", provider.issuer(), "profile", "oidc")
                .ok()
                .at("/toRegister/redirect_uri")
                .asString();
        provider.discovery.remove(ISS);
        assertThat(refresh("fickle").body()).contains(ASKED, "redirect URI");
        String own = admin.call("POST", "/api/parties/fickle/refresh?confirm=true", null)
                .ok()
                .at("/toRegister/redirect_uri")
                .asString();
        assertThat(own).startsWith(shared + "/");

        provider.discovery.put(ISS, true);
        refresh("fickle").ok();
        admin.call(
                        "POST",
                        "/api/apply",
                        List.of(Map.of(
                                "name", "fickle", "kind", "idp", "profile", "oidc", "metadata", provider.issuer())))
                .ok();
        assertThat(admin.get("/api/parties/fickle")
                        .at("/toRegister/redirect_uri")
                        .asString())
                .isEqualTo(own);
    }

    @Test
    void onlyANewClientIdAtAProviderThatMayBePairwiseNeedsConfirming() {
        admin.add("idp", "pairing", provider.issuer(), "profile", "oidc").ok();
        TestNode.bean(Outcomes.class).succeeded("some-service", "pairing");
        admin.change("pairing", Map.of("clientId", "second")).ok();

        provider.discovery.put("subject_types_supported", List.of("public", "pairwise"));
        refresh("pairing").ok();
        assertThat(admin.change("pairing", Map.of("clientId", "third")).body()).contains(ASKED);
        provider.discovery.remove("subject_types_supported");
        refresh("pairing").ok();
        assertThat(admin.change("pairing", Map.of("clientId", "third")).body()).contains(ASKED);
    }

    @Test
    void aViewerSeesNoHashOfASecret() {
        admin.add("sp", "viewed", client("viewed"), "profile", "oidc").ok();
        String hash = ClientSecrets.hash("viewed", SECRET);
        StaffBrowser viewer = new StaffBrowser().asViewer();

        assertThat(admin.get("/api/parties").toString()).contains(hash);
        for (String page : List.of(
                "/api/parties",
                "/api/parties/viewed",
                "/api/parties/viewed/history",
                "/parties/viewed",
                "/parties/viewed/edit")) {
            assertThat(viewer.open(page).html()).as(page).contains("viewed").doesNotContain(hash);
        }
    }

    private AdminApi.Reply refresh(String name) {
        return admin.call("POST", "/api/parties/" + name + "/refresh", null);
    }

    private void publish(Map<String, Object> client) {
        provider.endpoints.put("/client", () -> HandmadeProvider.Reply.json(200, client));
    }

    private static Map<String, Object> entry(String name, String id) {
        return Map.of("name", name, "kind", "sp", "profile", "oidc", "metadata", client(id));
    }

    private static Map<String, Object> client(String id) {
        return new HashMap<>(Map.of(
                "client_id",
                id,
                "client_secret",
                SECRET,
                "redirect_uris",
                List.of("https://shop.example/back"),
                "id_token_signed_response_alg",
                "ES256"));
    }
}
