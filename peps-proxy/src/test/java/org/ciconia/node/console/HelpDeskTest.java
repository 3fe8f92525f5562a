package org.ciconia.node.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.ciconia.node.support.ConsentingBrowser.login;
import static org.ciconia.node.support.Partners.IDP;
import static org.ciconia.node.support.Partners.SP;
import static org.ciconia.node.support.Partners.replacing;
import static org.ciconia.node.support.Partners.request;
import static org.ciconia.node.support.TestNode.add;
import static org.ciconia.node.support.TestNode.ok;

import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.node.audit.AuditRecorder;
import org.ciconia.node.support.ConsentingBrowser;
import org.ciconia.node.support.Partners;
import org.ciconia.node.support.TestNode;
import org.ciconia.registry.party.Outcomes;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.simple.JdbcClient;
import tools.jackson.databind.JsonNode;

/** Who is blamed for a failure, and how a viewer gets from a reference or a count to its case. */
class HelpDeskTest {
    /** Counts outlast a party, so each test has names of its own. */
    private static final AtomicInteger TESTS = new AtomicInteger();

    private static final UnaryOperator<String> WRONG_AUDIENCE =
            replacing("<Audience>[^<]*", "<Audience>urn:&lt;b>other");

    private final String sp = "desk-sp-" + TESTS.incrementAndGet();
    private final String idp = "desk-idp-" + TESTS.get();
    private final Viewer viewer = new Viewer();

    @BeforeEach
    void register() {
        TestNode.reset();
        ok(add("sp", sp, Partners.sp(SP, "")));
        ok(add("idp", idp, Partners.idp(IDP), "allowUnencrypted", true));
    }

    @Test
    void aReferenceInASentenceLeadsToTimePartyCauseAndFix() {
        String reference = login(request("", ""), WRONG_AUDIENCE).reference();

        Document page = viewer.lookUp(
                "Ana Peña here, it said " + reference.toLowerCase(Locale.ROOT).replace("-", " ") + ". Thanks!");

        assertThat(page.location()).isEqualTo("/cases?reference=" + reference);
        assertThat(page.expectFirst("[data-case]").text())
                .containsPattern("Time \\d{4}-\\d\\d-\\d\\d \\d\\d:\\d\\d:\\d\\d UTC")
                .contains(
                        "Caused by " + idp,
                        "For " + sp + ", through " + idp,
                        "meant for another entityID",
                        "got [[urn:<b>other]]",
                        "name our entityID as the audience");
        assertThat(page.html()).doesNotContain("Peña");
    }

    @Test
    void aBadAnswerCountsAgainstTheIdpAloneAndLinksToItsCase() {
        String reference = login(request("", ""), WRONG_AUDIENCE).reference();

        Document front = viewer.open("/");
        assertThat(outcomes(idp)).isEqualTo("{\"audience-wrong\":1}");
        assertThat(outcomes(sp)).isEqualTo("{}");
        assertThat(front.select("[data-concern]").eachAttr("data-concern")).containsExactly(idp + " logins-failing");
        String link = front.expectFirst("[data-party=" + idp + "] a:contains(1 × audience-wrong)")
                .attr("href");
        assertThat(viewer.open(link).select("[data-case]").eachAttr("data-case"))
                .containsExactly(reference);
    }

    @Test
    void aBadRequestCountsAgainstTheRequesterAlone() {
        login(request("IsPassive='true'", ""));

        assertThat(outcomes(sp)).isEqualTo("{\"passive-unsupported\":1}");
        assertThat(outcomes(idp)).isEqualTo("{}");
    }

    @Test
    void aRequestThatNobodyHereCanServeCountsAgainstNobody() {
        ok(TestNode.call("POST", "/api/parties/" + idp + "/disable?confirm=true", ""));

        assertThat(caseOf(login(request("", "")).reference()).get("blame").asString())
                .isEqualTo("node");
        assertThat(outcomes(sp)).isEqualTo("{}");
    }

    @Test
    void aCancellationIsTheCitizensAndShowsOnlyInTheChart() {
        long before = charted("cancelled");

        String reference = login(request("", ""), reporting("login-cancelled (reference CANCE-XED23)"))
                .reference();

        assertThat(caseOf(reference).get("blame").asString()).isEqualTo("citizen");
        assertThat(List.of(outcomes(sp), outcomes(idp))).containsOnly("{}");
        assertThat(charted("cancelled")).isEqualTo(before + 1);
        assertThat(viewer.open("/").select("[data-concern]")).isEmpty();
    }

    @Test
    void aFailureThatAnotherServerFoundIsSaidToBeItsOwn() {
        login(request("", ""), reporting("idp-unavailable (reference THEYR-REF23)"));

        assertThat(viewer.lookUp("theyrref23").expectFirst("[data-case]").text())
                .contains(idp + ", by its own report", "only passed the failure on", "Ask the party's operator");
        assertThat(outcomes(idp)).isEqualTo("{\"idp-unavailable\":1}");
    }

    @Test
    void anAnswerThatCannotBeVerifiedNamesThePartyWithoutCountingAgainstIt() {
        ConsentingBrowser citizen = new ConsentingBrowser();
        String answer = Partners.response(citizen.ask(request("", "")).root().requireAttribute("ID"));
        String reference = citizen.deliver("/saml/acs", "SAMLResponse", Partners.signed(answer, TestNode.SIGNING_KEY))
                .reference();

        assertThat(viewer.lookUp(reference).text()).contains("A message in the name of " + idp, "signature-invalid");
        assertThat(outcomes(idp)).isEqualTo("{}");
        assertThat(viewer.open("/").expectFirst("[data-concern]").text())
                .contains("its only login failed, with signature-invalid");
    }

    @Test
    void aStrangersMessagesDoNotMakeAWorkingIdpLookBroken() {
        login(request("", "")).attributes();
        for (int i = 0; i < 4; i++) {
            new ConsentingBrowser()
                    .deliver(
                            "/saml/acs",
                            "SAMLResponse",
                            Partners.response("_none").getBytes(UTF_8));
        }

        Document front = viewer.open("/");
        assertThat(front.select("[data-concern]")).isEmpty();
        assertThat(front.select("[data-party=" + idp + "]").text())
                .contains("1 succeeded", "4 × signature-missing in its name");
        assertThat(TestNode.bean(Outcomes.class).partnersOf(idp)).containsExactly(Map.entry(sp, 1L));
    }

    @Test
    void aReferenceThatIsNotOursIsSaidToBeSo() {
        assertThat(viewer.lookUp("my code is 7kq2m-xw9td").text())
                .contains("7KQ2M-XW9TD", "no record of that reference", "the portal");
        assertThat(viewer.lookUp("7KQ2M-XW9T0").text()).contains("never have 0, 1, I, L, O or U");
        Document none = viewer.lookUp("<b>it broke");
        assertThat(none.select("[role=alert]").text()).contains("holds no reference");
        assertThat(none.expectFirst("#text").val()).isEqualTo("<b>it broke");
    }

    @Test
    void theTrailAnswersForAReferenceThatHasOutlivedItsCase() {
        String reference = login(request("", ""), WRONG_AUDIENCE).reference();
        List.of("cases", "failure_details")
                .forEach(table -> TestNode.bean(JdbcClient.class)
                        .sql("DELETE FROM " + table)
                        .update());

        assertThat(viewer.lookUp(reference).expectFirst("[data-case]").text())
                .contains("Caused by Not known", "For " + sp, "audience-wrong")
                .doesNotContain("Expected");
    }

    @Test
    void aLongListComesInPagesThatLoseNothing() {
        List<String> references = IntStream.range(0, 60)
                .mapToObj(i -> new Refusal(ErrorCode.MESSAGE_EXPIRED, "a new one", Instant.EPOCH).concerning(idp))
                .peek(TestNode.bean(AuditRecorder.class)::refused)
                .map(Refusal::reference)
                .toList();

        Document first = viewer.open("/cases?party=" + idp + "&code=message-expired");
        Document second = viewer.open(first.expectFirst("[rel=next]").attr("href"));

        assertThat(second.select("[rel=next]")).isEmpty();
        assertThat(List.of(first, second))
                .flatMap(page -> page.select("[data-case]").eachAttr("data-case"))
                .containsExactlyInAnyOrderElementsOf(references);
    }

    @Test
    void aFilterIsTextAndHoldsNoControlCharacter() {
        assertThat(viewer.open("/cases?party=%3Cb%3E'").select("h2").text()).isEqualTo("Recent cases of <b>'");
        assertThat(TestNode.call("GET", "/api/cases?party=%00", "").statusCode())
                .isEqualTo(400);
    }

    private static UnaryOperator<String> reporting(String message) {
        return replacing(
                ":Success'/>.*</Assertion>",
                ":Responder'/><p:StatusMessage>" + message + "</p:StatusMessage></p:Status>");
    }

    private static JsonNode caseOf(String reference) {
        return TestNode.get("/api/cases?reference=" + reference).get(0);
    }

    private static String outcomes(String party) {
        return TestNode.get("/api/parties/" + party).get("outcomes").toString();
    }

    private long charted(String series) {
        return Long.parseLong("0"
                + viewer.open("/")
                        .select("[data-chart=MONTH] li." + series)
                        .text()
                        .replaceAll("\\D", ""));
    }
}
