package org.ciconia.node.checks;

import static org.assertj.core.api.Assertions.assertThat;

import org.ciconia.node.support.Federation;
import org.ciconia.testkit.BrowserPage;
import org.ciconia.testkit.TestBrowser;
import org.ciconia.testkit.cases.Delivery;
import org.ciconia.testkit.cases.StorkRequestCases;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The node checks a STORK peer's request. */
class StorkPeerRequestTest implements StorkRequestCases {
    @BeforeAll
    static void register() {
        Federation.register();
    }

    @Override
    public Delivery newDelivery() throws Exception {
        return Federation.spainAsks();
    }

    @Override
    public void assertSignsIn(TestBrowser browser, BrowserPage page) throws Exception {
        assertThat(Federation.finish(browser, page.next()).values("surname")).containsExactly("Peña");
    }

    @Test
    void aThirdCountrysCitizenIsRefused() throws Exception {
        Delivery delivery = newDelivery();
        delivery.assertRefused(delivery.altered(m -> m.text("CitizenCountryCode", "ES")), "country-not-ours");
    }
}
