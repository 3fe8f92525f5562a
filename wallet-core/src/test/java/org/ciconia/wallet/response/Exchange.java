package org.ciconia.wallet.response;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import org.ciconia.fetch.AddressRule;
import org.ciconia.fetch.Network;
import org.ciconia.identity.crypto.Credential;
import org.ciconia.identity.model.Identity;
import org.ciconia.identity.model.LoginRequest.Requirements;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.identity.problem.TestReport;
import org.ciconia.testkit.HandmadeAnswer;
import org.ciconia.testkit.HandmadeWallet;
import org.ciconia.wallet.party.WalletScheme;
import org.ciconia.wallet.request.RequestObjects;
import org.ciconia.wallet.request.WalletRequest;

/** One request, and a wallet's valid answer to it, which a test may change. */
final class Exchange {
    static final Network LOOPBACK =
            new Network(AddressRule.allowing(List.of("127.0.0.1")), null, List.of(), Duration.ofSeconds(5));
    private static final Credential ACCESS = HandmadeWallet.accessKey(Clock.systemUTC());

    final HandmadeAnswer answer;
    final WalletRequest request;
    private final ResponseValidator validator;
    private final WalletScheme scheme;
    private final Requirements asked;

    Exchange(ResponseValidator validator, HandmadeWallet wallet, WalletScheme scheme, Requirements asked) {
        this.validator = validator;
        this.scheme = scheme;
        this.asked = asked;
        this.request = WalletRequest.create(scheme, asked, ACCESS, "https://node.example.org/wallet/response/1");
        this.answer = wallet.answer(new RequestObjects(wallet.clock)
                .sign(request, scheme, ACCESS, wallet.clock.instant().plusSeconds(300)));
    }

    Exchange with(Consumer<HandmadeAnswer> change) {
        change.accept(answer);
        return this;
    }

    ResponseValidator.Answer post(WalletResponse response) {
        return validator.validate(scheme, asked, request, response);
    }

    Identity identity() {
        return post(response()).identity().get();
    }

    Refusal refusal() {
        return refusalOf(response());
    }

    Refusal refusalOf(WalletResponse response) {
        Refusal refusal = catchThrowableOfType(Refusal.class, post(response).identity()::get);
        assertThat(refusal).as("a refusal").isNotNull();
        assertThat(refusal.getMessage()).doesNotContain("Erika", "Mustermann", "1984", "T22000129");
        return refusal;
    }

    TestReport report() {
        return Diagnosis.ofAnswer(validator, scheme, asked, request, response());
    }

    WalletResponse response() {
        return form(answer.response());
    }

    static WalletResponse form(String response) {
        return new WalletResponse(response, "", "");
    }
}
