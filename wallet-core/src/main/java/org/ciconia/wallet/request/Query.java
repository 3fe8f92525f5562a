package org.ciconia.wallet.request;

import com.nimbusds.jose.util.Base64URL;
import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.bouncycastle.asn1.ASN1OctetString;
import org.bouncycastle.asn1.x509.AuthorityKeyIdentifier;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.asn1.x509.SubjectKeyIdentifier;
import org.ciconia.identity.model.Attribute;
import org.ciconia.identity.model.Identity;
import org.ciconia.identity.model.Level;
import org.ciconia.identity.model.LoginRequest.Requirements;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.wallet.claims.ClaimPath;
import org.ciconia.wallet.claims.Need;
import org.ciconia.wallet.claims.PidClaims;
import org.ciconia.wallet.claims.PidIdentifiers;
import org.ciconia.wallet.credential.Pid;
import org.ciconia.wallet.party.PidIssuer;
import org.ciconia.wallet.party.WalletScheme;

/** Turns what a service needs into the least that a wallet must be asked for, in OpenID4VP's query language DCQL. */
public final class Query {

    private Query() {}

    public static boolean canServe(WalletScheme scheme, Requirements asked) {
        return obstacle(scheme, asked).isEmpty();
    }

    /** Why no PID of this scheme could meet the requirements. Empty if one could. */
    public static Optional<Refusal> obstacle(WalletScheme scheme, Requirements asked) {
        try {
            requireServable(scheme, asked);
            return Optional.empty();
        } catch (Refusal refusal) {
            return Optional.of(refusal);
        }
    }

    /**
     * Issuers with different identifying claims get a query each, of which the wallet answers one.
     *
     * @throws Refusal the {@link #obstacle}, if there is one
     */
    public static Map<String, Object> of(WalletScheme scheme, Requirements asked) {
        requireServable(scheme, asked);
        List<Map<String, Object>> queries = new ArrayList<>();
        List<List<String>> options = new ArrayList<>();
        issuersByIdentifier(scheme, asked).forEach((identifier, issuers) -> {
            String id = queries.isEmpty() ? "pid" : "pid-" + (queries.size() + 1);
            queries.add(credentialQuery(id, scheme, issuers, claimSets(scheme, asked, identifier)));
            options.add(List.of(id));
        });
        return queries.size() == 1
                ? Map.of("credentials", queries)
                : Map.of("credentials", queries, "credential_sets", List.of(Map.of("options", options)));
    }

    /** No claim states a level. PIDs are issued at the highest, and the operator may believe less. */
    public static Identity levelOf(WalletScheme scheme) {
        return new Identity(Level.HIGH, Map.of()).atMost(scheme.policy().highestLevel(), List.of());
    }

    /** An optional identifier is not asked for: it would let a service follow a citizen whom it need not know. */
    public static boolean asksForIdentifier(Requirements asked) {
        return asked.required().contains(Attribute.IDENTIFIER);
    }

    private static void requireServable(WalletScheme scheme, Requirements asked) {
        if (asked.isAboutLegalPerson()) {
            throw Attribute.LEGAL_IDENTIFIER.untranslatable("a PID is about a natural person, and has no");
        }
        new PidClaims(scheme.mapping()).askable(asked);
        if (issuersByIdentifier(scheme, asked).isEmpty()) {
            throw Attribute.IDENTIFIER.untranslatable(
                    "no issuer of " + scheme.name() + " has an identifying claim for");
        }
        Identity best = levelOf(scheme);
        if (asked.assurance().accept(best).isEmpty()) {
            throw new Refusal(
                    ErrorCode.LEVEL_UNAVAILABLE, asked.assurance(), best.level().key());
        }
    }

    /** If no identifier is required, all issuers are in one group, whose key is empty. */
    private static Map<Optional<String>, List<PidIssuer>> issuersByIdentifier(WalletScheme scheme, Requirements asked) {
        if (!asksForIdentifier(asked)) {
            return Map.of(Optional.empty(), scheme.issuers());
        }
        Map<Optional<String>, List<PidIssuer>> groups = scheme.issuers().stream()
                .collect(Collectors.groupingBy(
                        issuer -> PidIdentifiers.claimOf(issuer, scheme.mapping()),
                        LinkedHashMap::new,
                        Collectors.toList()));
        groups.remove(Optional.<String>empty());
        return groups;
    }

    private static List<Set<ClaimPath>> claimSets(
            WalletScheme scheme, Requirements asked, Optional<String> identifier) {
        PidClaims claims = new PidClaims(scheme.mapping());
        Requirements wanted = claims.askable(asked);
        List<Need> required = new ArrayList<>(claims.needsFor(wanted.required(), asked.ageLimits()));
        identifier.map(Need::of).ifPresent(required::add);
        required.add(Need.of(Pid.COUNTRY));
        return ClaimSets.of(required, claims.needsFor(wanted.optional(), asked.ageLimits()));
    }

    private static Map<String, Object> credentialQuery(
            String id, WalletScheme scheme, List<PidIssuer> issuers, List<Set<ClaimPath>> sets) {
        List<ClaimPath> paths = sets.stream().flatMap(Set::stream).distinct().toList();
        Function<ClaimPath, String> idOf = path -> "c" + paths.indexOf(path);
        Map<String, Object> query = new LinkedHashMap<>();
        query.put("id", id);
        query.put("format", Pid.FORMAT);
        query.put("meta", Map.of("vct_values", scheme.vcts()));
        keyIdentifiersOf(issuers)
                .ifPresent(
                        values -> query.put("trusted_authorities", List.of(Map.of("type", "aki", "values", values))));
        query.put(
                "claims",
                paths.stream()
                        .map(path -> Map.of("id", idOf.apply(path), "path", path.pointer()))
                        .toList());
        if (sets.size() > 1) {
            query.put(
                    "claim_sets",
                    sets.stream().map(set -> set.stream().map(idOf).toList()).toList());
        }
        return query;
    }

    /** Empty if an anchor has none, since the wallet would then hold back a PID that we accept. */
    private static Optional<List<String>> keyIdentifiersOf(List<PidIssuer> issuers) {
        List<Optional<String>> found = issuers.stream()
                .flatMap(issuer -> issuer.anchors().stream())
                .map(Query::keyIdentifierOf)
                .distinct()
                .toList();
        return found.contains(Optional.<String>empty())
                ? Optional.empty()
                : Optional.of(found.stream().flatMap(Optional::stream).toList());
    }

    /** The authority key identifier that a chain to this anchor shows. */
    private static Optional<String> keyIdentifierOf(X509Certificate anchor) {
        boolean authority = anchor.getBasicConstraints() >= 0;
        return Optional.ofNullable(anchor.getExtensionValue(
                        (authority ? Extension.subjectKeyIdentifier : Extension.authorityKeyIdentifier).getId()))
                .map(wrapped -> ASN1OctetString.getInstance(wrapped).getOctets())
                .map(value -> authority
                        ? SubjectKeyIdentifier.getInstance(value).getKeyIdentifier()
                        : AuthorityKeyIdentifier.getInstance(value).getKeyIdentifierOctets())
                .map(bytes -> Base64URL.encode(bytes).toString());
    }
}
