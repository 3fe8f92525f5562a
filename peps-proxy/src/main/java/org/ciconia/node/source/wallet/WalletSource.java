package org.ciconia.node.source.wallet;

import java.time.Clock;
import java.time.Instant;
import java.util.HexFormat;
import java.util.Map;
import java.util.Optional;
import org.ciconia.identity.crypto.Credential;
import org.ciconia.identity.crypto.Crypto;
import org.ciconia.identity.crypto.Keys;
import org.ciconia.identity.keys.AccessCertificates;
import org.ciconia.identity.message.Message.Outbound;
import org.ciconia.identity.model.Attribute;
import org.ciconia.identity.model.Limits;
import org.ciconia.identity.model.LoginRequest;
import org.ciconia.identity.model.LoginRequest.Requirements;
import org.ciconia.identity.party.Party;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.identity.problem.TestReport;
import org.ciconia.node.login.LoginState;
import org.ciconia.node.login.Source;
import org.ciconia.node.source.diagnosis.TestableSource;
import org.ciconia.registry.party.Registry;
import org.ciconia.wallet.party.WalletScheme;
import org.ciconia.wallet.request.Query;
import org.ciconia.wallet.request.RequestObjects;
import org.ciconia.wallet.request.WalletRequest;
import org.ciconia.web.login.LoginStore.Login;
import org.ciconia.web.page.Browser;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Asks a citizen's wallet. The request waits here until the wallet fetches it, and the citizen on {@link WalletPage}. */
@Component
record WalletSource(
        RequestObjects requests, Attempts attempts, Registry registry, Keys keys, Limits limits, Clock clock)
        implements TestableSource {

    @Override
    public boolean serves(Party responder) {
        return responder instanceof WalletScheme;
    }

    @Override
    public Optional<Refusal> obstacle(Party responder, Requirements asked) {
        return Query.obstacle((WalletScheme) responder, asked)
                .or(() -> accessKey().isEmpty() ? Optional.of(noAccessKey()) : Optional.empty());
    }

    @Override
    public Asking ask(Party responder, LoginRequest request, Browser browser) {
        return on(Device.SAME).ask(responder, request, browser);
    }

    @Override
    public void abandon(String requestId) {
        attempts.drop(requestId);
    }

    /** The same source, for a wallet in this place. */
    Source on(Device device) {
        return new Source() {
            @Override
            public boolean serves(Party responder) {
                return WalletSource.this.serves(responder);
            }

            @Override
            public Asking ask(Party responder, LoginRequest request, Browser browser) {
                AttemptKey key = AttemptKey.of(HexFormat.of().formatHex(Crypto.randomBytes(16)), browser);
                return begin((WalletScheme) responder, request, device, key, null, browser);
            }
        };
    }

    /** A test login's page has no forms, so the request for another device is made at once. */
    @Override
    public Asking askInTest(Party responder, LoginRequest request, String id, Browser browser) {
        WalletScheme scheme = (WalletScheme) responder;
        LoginRequest asked = Query.canServe(scheme, request.requirements())
                ? request
                : request.withRequirements(request.requirements().without(Attribute.IDENTIFIER));
        Asking here = begin(scheme, asked, Device.SAME, AttemptKey.inTest(id, Device.SAME, browser), id, browser);
        if (!scheme.qr()) {
            return here;
        }
        Asking there = begin(scheme, asked, Device.OTHER, AttemptKey.inTest(id, Device.OTHER, browser), id, browser);
        return new Asking(here.message(), here.page(), () -> {
            here.writes().run();
            there.writes().run();
        });
    }

    /** The report was made when the wallet answered. Its values are handed out once. */
    @Override
    public TestReport diagnose(Party responder, LoginRequest request, String id, Instant began, Browser browser) {
        String code = browser.field(WalletPaths.CODE);
        Optional<Answer> answer = attempts.findAnswer(code).filter(found -> id.equals(found.test()));
        answer.ifPresent(found -> attempts.keep(code, found.withoutReport()));
        return answer.map(Answer::report)
                .orElseThrow(() ->
                        new Refusal(ErrorCode.MESSAGE_MISSING, "the response code of this test login", "another"));
    }

    /** Empty if the login has since turned to another IdP, or the scheme has been disabled. */
    Optional<WalletScheme> askedIn(Login<LoginState> login) {
        return Optional.ofNullable(login.state().responder())
                .flatMap(registry.parties()::findNamed)
                .filter(this::serves)
                .map(WalletScheme.class::cast);
    }

    /** Whether the IdP that was asked has since been disabled or removed. */
    boolean isWithdrawnIn(Login<LoginState> login) {
        String asked = login.state().responder();
        return asked != null && registry.parties().findNamed(asked).isEmpty();
    }

    /** The request is signed now, so that the audit trail has the hash of the very bytes that the wallet fetches. */
    private Asking begin(
            WalletScheme scheme,
            LoginRequest asked,
            Device device,
            AttemptKey key,
            @Nullable String test,
            Browser browser) {
        Credential access = accessKey().orElseThrow(WalletSource::noAccessKey);
        String url = browser.server().url();
        Instant until = clock.instant().plus(device.lifetime(limits));
        WalletRequest request =
                WalletRequest.create(scheme, asked.requirements(), access, url + WalletPaths.RESPONSE + key.inUrl());
        Attempt attempt = new Attempt(
                key.id(),
                scheme.name(),
                device,
                until,
                asked,
                request,
                requests.sign(request, scheme, access, until),
                request.link(scheme, url + WalletPaths.REQUEST + key.inUrl()),
                device == Device.OTHER ? Device.scanCode(key.id(), browser) : null,
                test);
        return new Asking(
                new Outbound(attempt.link(), Map.of(), key.id(), Crypto.sha256Hex(attempt.signed()), null),
                WalletPage.NAME,
                () -> attempts.open(key, attempt));
    }

    /** Every wallet would refuse an expired one, so citizens are spared the try. */
    private Optional<Credential> accessKey() {
        return Optional.ofNullable(keys.current().access())
                .filter(key -> AccessCertificates.endOf(key).isAfter(clock.instant()));
    }

    static Refusal withdrawn(String scheme) {
        return new Refusal(
                ErrorCode.IDP_UNAVAILABLE,
                "a scheme that still takes this request",
                scheme + ", which the operator has changed");
    }

    private static Refusal noAccessKey() {
        return new Refusal(
                ErrorCode.IDP_UNAVAILABLE,
                "a current access certificate, with which to sign requests to wallets",
                null);
    }
}
