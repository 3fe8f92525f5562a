package org.ciconia.node.parties;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.ciconia.node.support.Federation;
import org.ciconia.node.support.TestNode;
import org.ciconia.testkit.AdminApi;
import org.ciconia.testkit.BrowserPage;
import org.ciconia.testkit.BrowserRequest;
import org.ciconia.testkit.HandmadeIdp;
import org.ciconia.testkit.HandmadeSp;
import org.ciconia.testkit.Message;
import org.ciconia.testkit.cases.Delivery;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What a party's registration means for logins. */
class PartyPolicyTest {
    private static final HandmadeSp SHOP = new HandmadeSp("saml");

    private final AdminApi admin = TestNode.SERVER.admin();

    @BeforeEach
    void register() {
        Federation.register();
    }

    @Test
    void twoIdpsThatAssertTheSameSubjectYieldTwoCitizens() throws Exception {
        String metadata = new HandmadeIdp("second").metadata();
        Federation.add("idp", "second", metadata, "level", "high");
        List<String> second = identifierThrough("second");
        assertThat(second).hasSize(1).isNotEqualTo(identifierThrough("national"));

        Federation.register();
        Federation.add("idp", "renamed", metadata, "level", "high");

        assertThat(identifierThrough("renamed")).isEqualTo(second);
        assertThat(admin.get("/api/parties/renamed").at("/outcomes/success").asInt())
                .isOne();
    }

    @Test
    void noPostedChoiceReachesADraft() throws Exception {
        admin.add("idp", "draft", new HandmadeIdp("draft").metadata(), "level", "high")
                .ok();
        admin.change("national", Map.of("displayName", "The national IdP")).ok();
        Federation.add(
                "idp",
                "other",
                new HandmadeIdp("other").metadata(),
                "level",
                "high",
                "displayName",
                "<b>Bold</b> & co");
        Delivery request = Federation.spainAsks();

        BrowserPage choice = request.browser().open(request.browser().before("/step/idp", request.genuine()));

        assertThat(choice.html().select("[name=idp]").eachText())
                .containsExactly("The national IdP", "<b>Bold</b> & co");
        request.assertRefused(choice.next().with("idp", "draft"), "idp-unavailable");
    }

    @Test
    void scopingReachesAnIdpOnlyOnceItIsEnabled() throws Exception {
        HandmadeIdp idp = new HandmadeIdp("scoped");
        Federation.add("sp", "shop", SHOP.metadata());
        admin.add("idp", "scoped", idp.metadata(), "level", "high").ok();

        assertThat(Message.in(askFor(idp).next()).statusCodes()).contains("NoSupportedIDP");
        admin.call("POST", "/api/parties/scoped/enable", null).ok();
        assertThat(askFor(idp).redirect()).hasPath("/scoped/sso");
    }

    @Test
    void aServiceGetsNoMoreThanItMayAskFor() throws Exception {
        String code = "level-not-allowed";
        assertThat(admin.add("sp", "limited", SHOP.metadata(), "allowedAttributes", "dateOfBirth")
                        .errors())
                .containsExactly("attribute-not-allowed");
        assertThat(admin.add("sp", "limited", SHOP.metadata(), "allowedAttributes", List.of())
                        .status())
                .isEqualTo(400);
        Federation.add("sp", "limited", SHOP.metadata(), "level", "low", "allowedAttributes", "surname");

        assertThat(Federation.login(SHOP, "ES", SHOP.request(Federation.SSO))
                        .find("StatusMessage")
                        .getTextContent())
                .startsWith(code);
        assertThat(admin.get("/api/parties/limited").at("/outcomes/" + code).asInt())
                .isOne();

        admin.change("limited", Map.of("level", "high")).ok();
        assertThat(Federation.login(SHOP, "ES", SHOP.request(Federation.SSO)).attributeNames())
                .containsExactlyInAnyOrder("PersonIdentifier", "CurrentFamilyName");
    }

    @Test
    void aTransientNameIdBringsNoLastingIdentifier() throws Exception {
        Federation.add("sp", "kiosk", SHOP.metadata());
        Message request = SHOP.request(Federation.SSO);
        request.root()
                .insertBefore(
                        request.create(
                                "<NameIDPolicy xmlns='urn:oasis:names:tc:SAML:2.0:protocol' Format='urn:oasis:names:tc:SAML:2.0:nameid-format:transient'/>"),
                        request.find("RequestedAuthnContext"));

        assertThat(Federation.login(SHOP, "ES", request).xml())
                .contains("Castañeda")
                .doesNotContain("ES/DE/");
    }

    private static BrowserPage askFor(HandmadeIdp idp) throws Exception {
        return TestNode.SERVER.newBrowser().open(SHOP.posting(Federation.scoped(SHOP.request(Federation.SSO), idp)));
    }

    private static List<String> identifierThrough(String idp) throws Exception {
        Delivery request = Federation.spainAsks();
        BrowserRequest choice = request.browser().before("/login/idp", request.genuine());
        return Federation.finish(request.browser(), choice.with("idp", idp)).values("eIdentifier");
    }
}
