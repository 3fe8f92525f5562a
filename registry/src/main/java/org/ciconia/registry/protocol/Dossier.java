package org.ciconia.registry.protocol;

import java.security.cert.X509Certificate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.ciconia.identity.mapping.AttributeRule;
import org.ciconia.identity.mapping.LevelRule;
import org.ciconia.identity.party.Party;
import org.ciconia.saml.trust.PartyRule;
import org.ciconia.saml.trust.Verdict;
import org.springframework.http.ResponseEntity;

/** A party, with all that the registry asks about it and only its protocol can answer. */
public interface Dossier {
    /** @param what {@code subject}, {@code attribute} or {@code level} */
    record Mapped(String what, String theirs, String ours) {
        public static Mapped of(AttributeRule rule) {
            return new Mapped(
                    "attribute", rule.name(), rule.attribute().key() + (rule.form() == null ? "" : ":" + rule.form()));
        }

        public static Mapped of(LevelRule rule) {
            return new Mapped("level", rule.uri(), rule.level().key());
        }
    }

    /**
     * What a party must register of us in turn.
     *
     * @param urls of our metadata
     * @param values what it must be told where it reads no metadata, by their names in its protocol
     */
    record Introduction(List<String> urls, Map<String, String> values) {}

    Party party();

    String profile();

    /** In words, what its citizens' identifiers derive from. When this changes, so do they. */
    default String subjectSource() {
        return "";
    }

    /** The same, with whatever else matters in a change to or from the other version. */
    default String subjectSourceBeside(Dossier other) {
        return subjectSource();
    }

    /** In words, each change since the earlier version that gives some of its citizens other identifiers. */
    default List<String> subjectsLostSince(Dossier earlier) {
        return List.of();
    }

    /** In words, each thing that it may do and the earlier version may not. */
    default List<String> gainsOver(Dossier earlier) {
        return List.of();
    }

    /** Where it sends citizens back, if that depends on the party. */
    default Optional<String> redirectUri() {
        return Optional.empty();
    }

    /** How its names are read as ours. */
    default List<Mapped> mapping() {
        return List.of();
    }

    Introduction introduction();

    /** The introduction as a file. */
    ResponseEntity<byte[]> ourMetadata();

    /** By their use, {@code signing}, {@code encryption} or {@code anchor}. */
    default List<Map.Entry<String, X509Certificate>> certificates() {
        return List.of();
    }

    /** Whether its citizens' details would travel in clear through their browsers. */
    default boolean getsDetailsInClear() {
        return false;
    }

    /** Judges it by this instance's trust anchors. Empty for a party that needs none. */
    default Optional<Verdict> verdict(PartyRule.Lists lists) {
        return Optional.empty();
    }
}
