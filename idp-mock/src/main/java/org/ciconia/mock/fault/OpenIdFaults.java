package org.ciconia.mock.fault;

import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.ciconia.identity.crypto.Crypto;
import org.ciconia.mock.oidc.Grants;
import org.ciconia.mock.oidc.Provider;
import org.ciconia.mock.oidc.SigningKey;
import org.ciconia.mock.oidc.Tokens;
import org.springframework.stereotype.Component;
import org.springframework.util.function.SingletonSupplier;

/** Spoils an IdP's answers in OpenID Connect. */
@Component
public final class OpenIdFaults {
    private final Faults faults;
    private final Map<List<String>, Tokens> lastSent = new ConcurrentHashMap<>();
    private final Supplier<SigningKey> unpublished;
    private final Supplier<SigningKey> next;

    OpenIdFaults(Faults faults, Clock clock) {
        this.faults = faults;
        this.unpublished = SingletonSupplier.of(() -> SigningKey.generate(clock));
        this.next = SingletonSupplier.of(() -> SigningKey.generate(clock));
    }

    public Tokens spoil(String idp, Tokens tokens, Grants.Grant grant) {
        List<String> pair = List.of(idp, grant.asked().clientId());
        return switch (faults.of(idp)) {
            case NONE, UNENCRYPTED -> {
                lastSent.put(pair, tokens);
                yield tokens;
            }
            case WRONG_KEY -> tokens.signedBy(unpublished.get());
            case CHANGED_KEY -> tokens.signedBy(next.get());
            case ALG_NONE -> tokens.signedBy(null);
            case SKEWED_CLOCK -> tokens.shiftedBy(Faults.SKEW);
            case EXPIRED -> tokens.shiftedBy(Faults.AGE.negated());
            case WRONG_AUDIENCE -> tokens.saying("aud", Faults.STRANGER + "/sp");
            case WRONG_ISSUER -> tokens.saying("iss", Faults.STRANGER);
            case WRONG_NONCE -> withOtherNonce(tokens);
            case LOW_LEVEL -> tokens.saying("acr", Faults.below(grant.least()).uri());
            case MISSING_ATTRIBUTE -> tokens.withUserinfo("family_name", null);
            case WRONG_USERINFO -> tokens.withUserinfo("sub", "someone-else");
            case REPLAYED -> lastSent.computeIfAbsent(pair, first -> withOtherNonce(tokens));
            case SLOW -> Faults.late(tokens);
        };
    }

    public List<SigningKey> published(String idp, Provider provider) {
        return faults.of(idp) == Fault.CHANGED_KEY
                ? Stream.concat(Stream.of(next.get()), provider.signingKeys().stream())
                        .toList()
                : provider.signingKeys();
    }

    private static Tokens withOtherNonce(Tokens tokens) {
        return tokens.saying("nonce", Crypto.randomToken());
    }
}
