package org.ciconia.node.logout;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.ciconia.identity.crypto.Crypto;
import org.ciconia.node.support.Partners;
import org.ciconia.node.support.TestNode;
import org.ciconia.testkit.BrowserPage;
import org.ciconia.testkit.BrowserRequest;
import org.ciconia.testkit.Forger;
import org.ciconia.testkit.Message;
import org.ciconia.testkit.TestBrowser;

/** One browser between a plain SAML service, the {@link TestNode} and a national IdP that keeps sessions. */
record Visitor(TestBrowser browser) {
    static final String SERVICE_LOGOUT = "https://sp.invalid/slo";
    static final String IDP_LOGOUT = "https://idp.invalid/slo";
    static final String NAME_ID =
            "<NameID Format='urn:oasis:names:tc:SAML:2.0:nameid-format:persistent' NameQualifier='urn:q' SPProvidedID='x'>12345678Z</NameID>";

    Visitor() {
        this(TestNode.SERVER.newBrowser());
    }

    /** Makes these the node's only parties. Each argument is that party's SingleLogoutService elements. */
    static void register(String ofService, String ofIdp) {
        TestNode.reset();
        TestNode.ok(TestNode.add("sp", "shop", service(Partners.SP, ofService), "displayName", "The shop"));
        TestNode.ok(TestNode.add(
                "idp",
                "national",
                Partners.idp(Partners.IDP).replace("<SingleSignOn", ofIdp + "<SingleSignOn"),
                "displayName",
                "The national IdP",
                "level",
                "high",
                "forceAuthn",
                false,
                "allowUnencrypted",
                true));
    }

    static void register() {
        register(endpoint("POST", SERVICE_LOGOUT), endpoint("POST", IDP_LOGOUT));
    }

    static String service(String entityId, String logout) {
        return Partners.sp(entityId, "").replaceFirst("<AssertionConsumerService", logout + "$0");
    }

    static String endpoint(String binding, String url) {
        return "<SingleLogoutService Binding='%sHTTP-%s' Location='%s'/>".formatted(Partners.BINDINGS, binding, url);
    }

    static String logoutRequest(String issuer, String path, String content) {
        return message("LogoutRequest", issuer, path, "", content);
    }

    /** The service's, about the citizen whom this answer to a login names. */
    static String logoutRequest(Message login) {
        return logoutRequest(
                Partners.SP, "/saml/slo", "<NameID>" + login.find("NameID").getTextContent() + "</NameID>");
    }

    static String logoutResponse(BrowserRequest request) {
        return message(
                "LogoutResponse",
                Partners.IDP,
                "/saml/sp-slo",
                "InResponseTo='" + Message.in(request).root().getAttribute("ID") + "'",
                "<p:Status><p:StatusCode Value='urn:oasis:names:tc:SAML:2.0:status:Success'/></p:Status>");
    }

    static BrowserRequest posting(String path, byte[] xml) {
        return Forger.posting(TestNode.URL + path, Message.parse(xml));
    }

    static BrowserRequest signed(String path, String xml) {
        return posting(path, Partners.signed(xml));
    }

    /** Returns the node's request to the IdP. */
    Message beginLogin(String request) {
        return Message.in(browser.untilItLeaves(signed("/saml/sso", request).with("country", "DE")));
    }

    Message beginLogin() {
        return beginLogin(Partners.request("", ""));
    }

    static BrowserRequest idpAnswers(Message request, UnaryOperator<String> change) {
        return signed(
                "/saml/acs",
                change.apply(Partners.response(request.root().getAttribute("ID"))
                        .replace("<NameID>ana</NameID>", NAME_ID)
                        .replace("<AuthnStatement ", "<AuthnStatement SessionIndex='session-7' ")));
    }

    Message finishLogin(Message request, UnaryOperator<String> change) {
        return Message.in(browser.untilItLeaves(idpAnswers(request, change)));
    }

    /** Returns the node's answer to the service. */
    Message signIn() {
        Message answer = finishLogin(beginLogin(), UnaryOperator.identity());
        assertThat(answer.statusCodes()).as(answer::xml).containsExactly("Success");
        return answer;
    }

    /** Leaves the cookies as they were, because a login that is left open forces the next. */
    boolean nextLoginIsForced() {
        Map<String, String> before = Map.copyOf(browser.cookies());
        boolean forced = isForced(beginLogin());
        restore(before);
        return forced;
    }

    void restore(Map<String, String> cookies) {
        browser.cookies().clear();
        browser.cookies().putAll(cookies);
    }

    static boolean isForced(Message request) {
        return Boolean.parseBoolean(request.root().getAttribute("ForceAuthn"));
    }

    /** Returns the first request that leaves the node, and fails if a page asks the citizen anything before it. */
    BrowserRequest leaves(BrowserRequest first) {
        BrowserRequest next = landsOn(first).next();
        assertThat(next.url().toString()).doesNotStartWith(TestNode.URL);
        return next;
    }

    BrowserRequest signsOut(Message login) {
        return leaves(signed("/saml/slo", logoutRequest(login)));
    }

    /** Follows the node's redirects to itself. */
    BrowserPage landsOn(BrowserRequest first) {
        BrowserPage page = browser.open(first);
        for (int hops = 0; page.redirect() != null && page.redirect().toString().startsWith(TestNode.URL); hops++) {
            assertThat(hops).isLessThan(8);
            page = browser.open(page.next());
        }
        return page;
    }

    BrowserPage landsOn(String path) {
        return landsOn(BrowserRequest.get(TestNode.URL + path));
    }

    /** The citizen is offered to sign out all the same, and the log names the check under the page's reference. */
    BrowserPage assertFault(BrowserRequest request, String code) {
        BrowserPage page = landsOn(request);
        var note = page.html().expectFirst("[data-fault]");
        assertThat(note.attr("data-fault")).isEqualTo(code.startsWith("signature-") ? "message-not-trusted" : code);
        assertThat(TestNode.logged(note.attr("data-reference"))).contains(code + ": expected");
        return page;
    }

    static String title(BrowserPage page) {
        return page.html().select("h1").text();
    }

    private static String message(String kind, String issuer, String path, String attributes, String content) {
        return """
                <p:%1$s xmlns='urn:oasis:names:tc:SAML:2.0:assertion' xmlns:p='urn:oasis:names:tc:SAML:2.0:protocol' ID='%2$s'
                Version='2.0' IssueInstant='%3$s' Destination='%4$s' %5$s><Issuer>%6$s</Issuer>%7$s</p:%1$s>""".formatted(
                        kind, Crypto.randomXmlId(), Instant.now(), TestNode.URL + path, attributes, issuer, content);
    }
}
