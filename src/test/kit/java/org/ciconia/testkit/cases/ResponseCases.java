package org.ciconia.testkit.cases;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.ciconia.testkit.BrowserPage;
import org.ciconia.testkit.TestBrowser;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** What holds for a response in any profile. */
public interface ResponseCases extends AnyMessageCases {
    @TestFactory
    default Stream<DynamicTest> oneWrongResponseFieldIsRefusedByName() {
        return Stream.of(
                refuses("answers another request", "login-unknown", m -> m.set("Response", "InResponseTo", "_other")),
                refuses("unsolicited", "login-unknown", m -> m.root().removeAttribute("InResponseTo")),
                refuses("unknown element", "schema-invalid", m -> m.root().appendChild(m.create("<extra/>"))),
                refuses("no assertion", "assertion-count", m -> m.remove("Assertion")),
                refuses(
                        "second assertion",
                        "assertion-count",
                        m -> m.root()
                                .appendChild(m.create(m.part("Assertion")
                                        .copy()
                                        .set("Assertion", "ID", "_second")
                                        .xml()))));
    }

    @TestFactory
    default Stream<DynamicTest> oneWrongAssertionFieldIsRefusedByName() {
        return Stream.of(
                refuses(
                        "assertion by another issuer",
                        "assertion-issuer-wrong",
                        m -> m.part("Assertion").text("Issuer", ELSEWHERE)),
                refuses("other audience", "audience-wrong", m -> m.text("Audience", ELSEWHERE)),
                refuses("no audience", "audience-wrong", m -> m.remove("AudienceRestriction")),
                refuses(
                        "other recipient",
                        "recipient-wrong",
                        m -> m.set("SubjectConfirmationData", "Recipient", ELSEWHERE)),
                refuses(
                        "confirms another request",
                        "in-response-to-wrong",
                        m -> m.set("SubjectConfirmationData", "InResponseTo", "_other")),
                refuses(
                        "confirmation ended",
                        "message-expired",
                        m -> m.set("SubjectConfirmationData", "NotOnOrAfter", minutes(-2))),
                refuses("conditions ended", "message-expired", m -> m.set("Conditions", "NotOnOrAfter", minutes(-2))),
                refuses(
                        "conditions not begun",
                        "message-from-future",
                        m -> m.set("Conditions", "NotBefore", minutes(10))),
                refuses("old assertion", "message-expired", m -> m.set("Assertion", "IssueInstant", minutes(-7))),
                refuses(
                        "an old session at the IdP",
                        "message-expired",
                        m -> m.set("AuthnStatement", "AuthnInstant", minutes(-60))),
                refuses(
                        "an ended session at the IdP",
                        "message-expired",
                        m -> m.set("AuthnStatement", "SessionNotOnOrAfter", minutes(-2))),
                refuses(
                        "unenforced condition",
                        "condition-unknown",
                        m -> m.find("Conditions")
                                .appendChild(m.create("<Condition xmlns='urn:oasis:names:tc:SAML:2.0:assertion'/>"))),
                refuses(
                        "not a bearer",
                        "subject-unusable",
                        m -> m.set("SubjectConfirmation", "Method", "urn:oasis:names:tc:SAML:2.0:cm:holder-of-key")));
    }

    @Test
    default void anAssertionIdCannotReturnInANewResponse() throws Exception {
        String id = "_" + UUID.randomUUID();
        Delivery first = newDelivery();
        Delivery second = newDelivery();
        assertAccepted(first, first.altered(m -> m.set("Assertion", "ID", id)));
        second.assertRefused(second.altered(m -> m.set("Assertion", "ID", id)), "message-replayed");
    }

    @Test
    default void anotherBrowserCannotUseAnAnswerOrSpoilIt() throws Exception {
        Delivery owner = newDelivery();
        TestBrowser other = newDelivery().browser();
        other.assertRefused(owner.genuine(), "browser-wrong");
        other.cookies().clear();
        other.assertRefused(owner.genuine(), "cookie-missing");
        assertAccepted(owner, owner.genuine());
    }

    @Test
    default void twentyCopiesAtOnceHaveTheEffectOfOne() throws Exception {
        Delivery delivery = newDelivery();
        int copies = 20;
        CyclicBarrier together = new CyclicBarrier(copies);
        Callable<BrowserPage> post = () -> {
            together.await();
            return delivery.browser().open(delivery.genuine());
        };
        List<BrowserPage> pages = new ArrayList<>();
        ExecutorService threads = Executors.newFixedThreadPool(copies);
        try {
            for (Future<BrowserPage> done : threads.invokeAll(Collections.nCopies(copies, post))) {
                pages.add(done.get());
            }
        } finally {
            threads.shutdown();
        }
        assertThat(pages.stream().map(BrowserPage::next).distinct()).hasSize(1);
        assertSignsIn(delivery.browser(), pages.get(0));
    }
}
