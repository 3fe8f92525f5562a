package org.ciconia.portal.login;

import static org.assertj.core.api.Assertions.assertThat;

import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.portal.support.TestPortal;
import org.ciconia.testkit.BrowserPage;
import org.ciconia.testkit.HandmadeStorkNode;
import org.ciconia.testkit.ResponseTemplate;
import org.ciconia.testkit.TestBrowser;
import org.ciconia.testkit.cases.Delivery;
import org.ciconia.testkit.cases.StorkResponseCases;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The portal checks its node's answer. */
class NodeResponseTest implements StorkResponseCases {
    @Override
    public Delivery newDelivery() throws Exception {
        return TestPortal.loginAt("/services/address");
    }

    @Override
    public void assertSignsIn(TestBrowser browser, BrowserPage page) {
        assertThat(browser.open(page.next())
                        .html()
                        .select("[data-signed-in] [data-attribute=surname]")
                        .eachAttr("data-value"))
                .containsExactly(HandmadeStorkNode.SURNAME);
    }

    @Test
    void anotherCountryThanWasAskedForIsRefused() throws Exception {
        Delivery delivery = TestPortal.loginAt("/login?country=ES");
        delivery.assertRefused(
                delivery.altered(m -> m.attribute("eIdentifier").text("AttributeValue", "DE/DE/abc")),
                "identifier-wrong");
    }

    @ParameterizedTest
    @CsvSource({
        "AuthnFailed, 003002, login-cancelled, You cancelled signing in",
        "RequestDenied, 202007, type-consent-refused, You chose not to share your details",
        "RequestDenied, 202012, value-consent-refused, You chose not to send your details"
    })
    void aCitizensNoEndsOnAPageThatSaysSo(String status, String number, String code, String heading) throws Exception {
        Delivery delivery = newDelivery();
        String reference = new Refusal(ErrorCode.LOGIN_CANCELLED, "a yes", "a no").reference();

        BrowserPage page = delivery.browser()
                .open(delivery.altered(m -> ResponseTemplate.failed(
                        m, status, "%s - %s (reference %s)".formatted(number, code, reference))));

        assertThat(page.problem()).isEqualTo(code);
        assertThat(page.reference()).isEqualTo(reference);
        assertThat(page.html().select("h1").text()).isEqualTo(heading);
    }
}
