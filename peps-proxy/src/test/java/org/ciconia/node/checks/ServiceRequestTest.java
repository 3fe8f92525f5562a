package org.ciconia.node.checks;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import org.ciconia.node.support.Federation;
import org.ciconia.testkit.BrowserPage;
import org.ciconia.testkit.BrowserRequest;
import org.ciconia.testkit.Forger;
import org.ciconia.testkit.HandmadeStorkNode;
import org.ciconia.testkit.TestBrowser;
import org.ciconia.testkit.cases.Delivery;
import org.ciconia.testkit.cases.StorkRequestCases;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The node checks a STORK service's request. */
class ServiceRequestTest implements StorkRequestCases {
    @BeforeAll
    static void register() {
        Federation.register();
    }

    @Override
    public Delivery newDelivery() throws Exception {
        return Federation.serviceAsks("ES");
    }

    @Override
    public void assertSignsIn(TestBrowser browser, BrowserPage page) throws Exception {
        assertThat(Federation.finish(browser, page.next()).values("surname"))
                .containsExactly(HandmadeStorkNode.SURNAME);
    }

    @Test
    void aRequestMayComeByRedirectToo() throws Exception {
        Delivery delivery = newDelivery();
        String xml = Forger.unsigned(delivery.message()).xml();
        assertAccepted(
                delivery,
                BrowserRequest.get(
                        delivery.sender().redirect(delivery.genuine(), xml).url() + "&country=ES"));
    }

    @Test
    void aDeflateBombIsRefused() throws Exception {
        Delivery delivery = newDelivery();
        delivery.assertRefused(
                delivery.sender().redirect(delivery.genuine(), " ".repeat(8_000_000)), "message-too-large");
    }

    @Test
    void badFormsAreRefusedByNameAndDoNotUseUpTheRequest() throws Exception {
        Delivery delivery = newDelivery();
        BrowserRequest genuine = delivery.genuine();
        BrowserRequest doubled = new BrowserRequest(
                genuine.url(),
                Stream.concat(genuine.form().stream(), genuine.without("country").form().stream())
                        .toList());

        delivery.assertRefused(doubled, "parameter-repeated");
        delivery.assertRefused(genuine.without("SAMLRequest"), "message-missing");
        delivery.assertRefused(genuine.with("SAMLRequest", "%%%"), "encoding-invalid");
        delivery.assertRefused(genuine.with("SAMLRequest", "A".repeat(600_000)), "message-too-large");
        delivery.assertRefused(genuine.with("RelayState", "x".repeat(1025)), "relay-state-too-long");
        assertAccepted(delivery, genuine);
    }
}
