package org.ciconia.wallet.response;

import java.time.Clock;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.ciconia.identity.message.Message.Inbound;
import org.ciconia.identity.message.Skew;
import org.ciconia.identity.model.Attribute;
import org.ciconia.identity.model.Identity;
import org.ciconia.identity.model.Limits;
import org.ciconia.identity.model.LoginRequest.Requirements;
import org.ciconia.identity.problem.Checklist;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.identity.release.IdentityValidator;
import org.ciconia.wallet.claims.PidClaims;
import org.ciconia.wallet.claims.PidIdentifiers;
import org.ciconia.wallet.credential.Chain;
import org.ciconia.wallet.credential.Json;
import org.ciconia.wallet.credential.KeyBinding;
import org.ciconia.wallet.credential.Pid;
import org.ciconia.wallet.credential.Presentation;
import org.ciconia.wallet.party.PidIssuer;
import org.ciconia.wallet.party.WalletScheme;
import org.ciconia.wallet.request.Query;
import org.ciconia.wallet.request.WalletRequest;
import org.ciconia.wallet.status.StatusLists;

/**
 * The one list of checks on a wallet's answer, for a login and a test login. It may fetch a status list, so it must not run in a
 * transaction. No check writes anything: the caller sees to it that a request is answered only once, and in the right browser.
 */
public record ResponseValidator(StatusLists statuses, Clock clock, Limits limits) {

    /**
     * @param identity throws the refusal if the answer is a failure, or if it does not hold
     * @param hasState whether it could be read, and belongs to the request. Anything else must not use the request up.
     */
    public record Answer(Inbound message, Supplier<Identity> identity, boolean hasState) {}

    /** The identifier in the result, if one is required, is the issuer's own name for the citizen. */
    public Answer validate(WalletScheme scheme, Requirements asked, WalletRequest request, WalletResponse response) {
        Progress checks = new Progress();
        Supplier<Identity> outcome;
        try {
            Identity identity = identityIn(scheme, asked, request, response, checks);
            outcome = () -> identity;
        } catch (Refusal refusal) {
            outcome = () -> {
                throw refusal;
            };
        }
        boolean verified = checks.isGenuine() && checks.isForThisRequest();
        return new Answer(
                new Inbound(
                        "response", scheme, verified, scheme.namespace(), request.state(), response.sha256(), Map.of()),
                outcome,
                checks.resultOf(Check.STATE, Boolean.class).isPresent());
    }

    Identity identityIn(
            WalletScheme scheme, Requirements asked, WalletRequest request, WalletResponse response, Progress checks) {
        Parameters answer = checks.attempt(Check.ENCRYPTION, () -> response.open(request, limits.messageBytes()))
                .orElseThrow(Checklist::stopped);
        checks.run(Check.STATE, () -> answer.requireState(request.state()));
        String text = checks.attempt(Check.ANSWER, () -> answer.onlyPresentation(request.queryIds()))
                .orElseThrow(Checklist::stopped);
        Shown shown = shownIn(text, Expectation.of(scheme, request), clock, limits, checks);

        // A test login stops here too. The PID may name any URL, or be a real citizen's from another login.
        if (!checks.isGenuine() || !checks.isForThisRequest()) {
            throw Checklist.stopped();
        }
        PidIssuer issuer = shown.issuer().orElseThrow(Checklist::stopped);
        Json claims = shown.claims().orElseThrow(Checklist::stopped);
        checks.run(Check.STATUS, () -> statuses.requireValid(shown.pid(), issuer, scheme.name()));

        Identity stated = Query.levelOf(scheme)
                .with(new Identity.Authentication(clock.instant(), List.of(scheme.namespace()), null, null, null));
        Identity accepted = checks.attempt(Check.LEVEL, () -> IdentityValidator.requireLevel(stated, asked))
                .orElse(stated);
        PidClaims mapping = new PidClaims(scheme.mapping());
        Identity identity = checks.attempt(
                        Check.ATTRIBUTES,
                        () -> accepted.with(mapping.attributesIn(claims.members(), asked, LocalDate.now(clock))))
                .orElse(accepted);
        if (!Query.asksForIdentifier(asked)) {
            return identity;
        }
        return checks.attempt(Check.SUBJECT, () -> PidIdentifiers.in(claims.members(), issuer, scheme.mapping()))
                .map(subject -> identity.with(Attribute.IDENTIFIER, List.of(subject)))
                .orElse(identity);
    }

    /** A part is empty only in a diagnosis, which goes on after a failed check. */
    record Shown(Pid pid, Optional<PidIssuer> issuer, Optional<Json> claims) {}

    /** The checks that need nothing but the presentation. They call nobody. */
    static Shown shownIn(String text, Expectation expected, Clock clock, Limits limits, Checklist<Check> checks) {
        Skew skew = new Skew(clock, limits.clockSkew());
        Presentation presentation = checks.attempt(Check.FORM, () -> Presentation.parse(text, limits.messageBytes()))
                .orElseThrow(Checklist::stopped);

        Pid pid = presentation.pid();
        Optional<PidIssuer> issuer = checks.attempt(
                Check.ISSUER, () -> Chain.of(pid.token()).issuerAmong(expected.issuers(), clock.instant()));
        checks.run(Check.SIGNATURE, () -> pid.requireSignedBy(Chain.of(pid.token())));

        // These come before the contents, so that a fault there is known to be in a genuine answer.
        checks.run(Check.KEY_BINDING, () -> presentation.requireKeyBinding().requireSignedByHolderOf(pid));
        if (presentation.binding() != null) {
            KeyBinding binding = presentation.requireKeyBinding();
            checks.run(Check.NONCE, () -> binding.requireNonce(expected.nonce()));
            checks.run(Check.AUDIENCE, () -> binding.requireAudience(expected.audience()));
            checks.run(Check.TIME, () -> binding.requireRecent(skew, limits.messageLifetime()));
            checks.run(Check.SD_HASH, () -> binding.requireCovers(presentation));
        }

        checks.run(Check.TYPE, () -> pid.requireType(expected.vcts()));
        checks.run(Check.VALIDITY, () -> pid.requireCurrent(skew));
        Optional<Json> claims = checks.attempt(
                Check.DISCLOSURES, () -> presentation.disclosures().appliedTo(pid));
        claims.ifPresent(
                disclosed -> checks.run(Check.COUNTRY, () -> Pid.requireIssuedIn(expected.country(), disclosed)));
        return new Shown(pid, issuer, claims);
    }
}
