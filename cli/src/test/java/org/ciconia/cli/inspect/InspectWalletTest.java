package org.ciconia.cli.inspect;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.ciconia.cli.CommandRun;
import org.ciconia.identity.crypto.Certificates;
import org.ciconia.identity.crypto.Credential;
import org.ciconia.identity.model.Attribute;
import org.ciconia.identity.model.Level;
import org.ciconia.identity.model.Level.Assurance;
import org.ciconia.identity.model.LoginRequest.Requirements;
import org.ciconia.identity.party.Definition;
import org.ciconia.testkit.HandmadeAnswer;
import org.ciconia.testkit.HandmadeWallet;
import org.ciconia.wallet.metadata.SchemeTrust;
import org.ciconia.wallet.party.WalletScheme;
import org.ciconia.wallet.request.RequestObjects;
import org.ciconia.wallet.request.WalletRequest;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the command makes of a wallet's messages and of a scheme, with no server. */
class InspectWalletTest {
    private static final Clock CLOCK = Clock.systemUTC();
    private static final Credential ACCESS = HandmadeWallet.accessKey(CLOCK);

    private final HandmadeWallet wallet = new HandmadeWallet(CLOCK, "DE");
    private final String scheme = wallet.schemeDocument("https://wallet.example.org");
    private final String request = request();
    private final HandmadeAnswer answer = wallet.answer(request);

    @TempDir
    Path folder;

    @AfterEach
    void stop() {
        wallet.close();
    }

    @Test
    void aPresentationIsExplainedAndHeldAgainstItsScheme() throws IOException {
        CommandRun words = inspect(answer.presentation(), "--trust", file("scheme.json", scheme));

        assertThat(words.out())
                .contains(
                        "A wallet's presentation",
                        "given_name: Erika",
                        "passed  Issuer: pid-provider",
                        "Nothing was found wrong");
        assertThat(words.exit()).isZero();
        assertThat(wallet.fetches).hasValue(0);
        assertThat(codes(inspect(answer.presentation(), "--json"))).containsExactly("pid-issuer-unchecked");
    }

    @Test
    void aRegisteredSchemeAlsoSaysTheCountry() throws IOException {
        String shown = file("shown.json", "{\"country\": \"ES\", \"metadata\": " + scheme + "}");

        CommandRun run = inspect(answer.presentation(), "--json", "--trust", shown);

        assertThat(codes(run)).containsExactly("pid-country-wrong");
        assertThat(run.exit()).isEqualTo(1);
    }

    @Test
    void anotherAnchorOrAnAlteredPresentationExitsWith1() throws IOException {
        CommandRun foreign = inspect(answer.presentation(), "--json", "--trust", accessAnchor());
        assertThat(codes(foreign)).containsExactly("pid-issuer-untrusted");
        assertThat(foreign.exit()).isEqualTo(1);

        CommandRun shortened = inspect(answer.presentation().replaceFirst("~[^~]+~", "~"), "--json");
        assertThat(codes(shortened)).contains("sd-hash-wrong");
        assertThat(shortened.exit()).isEqualTo(1);

        CommandRun garbled = inspect("eyJ.x.y~z~", "--json");
        assertThat(garbled.json().get("kind").asString()).isEqualTo("unreadable");
        assertThat(garbled.exit()).isEqualTo(1);
    }

    @Test
    void aBareSdJwtIsIntactButWouldSignNobodyIn() throws IOException {
        answer.bindingKey = null;

        CommandRun run = inspect(answer.presentation(), "--json");

        assertThat(run.json().get("kind").asString()).isEqualTo("sd-jwt");
        assertThat(codes(run)).contains("key-binding-missing");
        assertThat(run.exit()).isZero();
    }

    @Test
    void aRequestShowsWhatItAsksForAndWhatAWalletWouldRefuse() throws IOException {
        CommandRun ours = inspect(request, "--trust", accessAnchor());
        assertThat(ours.out()).contains("A request to a wallet", "Asks for", "given_name", "Nothing was found wrong");
        assertThat(ours.exit()).isZero();

        String claims = HandmadeWallet.encode(Map.of("response_type", "vp_token", "nonce", List.of(), "exp", "soon"));
        CommandRun altered = inspect(request.replaceFirst("\\..*\\.", "." + claims + "."));
        assertThat(altered.out())
                .contains("changed after signing", "client_id is not that of", "no nonce", "no credential");
        assertThat(altered.exit()).isEqualTo(1);
    }

    @Test
    void aSchemeIsExplainedAndCheckedWithoutANode() throws IOException {
        assertThat(inspect(scheme).out())
                .contains("A wallet scheme", "anchors of pid-provider", "Nothing was found wrong");

        CommandRun bare = CommandRun.run(List.of("idp", "check", accessAnchor(), "--profile", "wallet"));
        assertThat(bare.out()).contains("This is a certificate", "\"anchors\"");
        assertThat(bare.exit()).isEqualTo(1);
    }

    private String request() {
        Definition settings = Definition.of(
                Map.of("name", "wallet", "kind", "idp", "profile", "wallet", "country", "DE", "level", "high"));
        WalletScheme party = SchemeTrust.withoutNode(CLOCK)
                .admit(settings, scheme.getBytes(UTF_8))
                .party();
        Requirements asked =
                new Requirements(Assurance.atLeast(Level.LOW), List.of(Attribute.GIVEN_NAME), List.of(), List.of());
        return new RequestObjects(CLOCK)
                .sign(
                        WalletRequest.create(party, asked, ACCESS, "https://node.example.org/wallet/response/1"),
                        party,
                        ACCESS,
                        CLOCK.instant().plusSeconds(300));
    }

    private String accessAnchor() throws IOException {
        return file("anchor.pem", Certificates.pem(ACCESS.chain().get(1)));
    }

    private static List<String> codes(CommandRun run) {
        return run.json().get("findings").findValuesAsString("code");
    }

    private CommandRun inspect(String content, String... options) throws IOException {
        return CommandRun.run(Stream.concat(Stream.of("inspect", file("input", content)), Stream.of(options))
                .toList());
    }

    private String file(String name, String content) throws IOException {
        return Files.writeString(folder.resolve(name), content).toString();
    }
}
