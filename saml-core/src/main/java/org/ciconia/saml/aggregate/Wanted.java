package org.ciconia.saml.aggregate;

import org.ciconia.identity.party.Definition;
import org.ciconia.identity.party.Field;
import org.ciconia.identity.party.PartyKind;
import org.ciconia.saml.xml.Xml;
import org.ciconia.saml.xml.Xml.Ns;
import org.jspecify.annotations.Nullable;

/** Which entity of an aggregate is meant. */
public record Wanted(PartyKind kind, @Nullable String entityId) {
    public static Wanted by(Definition definition) {
        return new Wanted(definition.kind(), definition.text(Field.ENTITY_ID).orElse(null));
    }

    public boolean hasRole(Xml descriptor) {
        return kind == PartyKind.PEER
                || !descriptor
                        .children(Ns.MD, kind == PartyKind.IDP ? "IDPSSODescriptor" : "SPSSODescriptor")
                        .isEmpty();
    }
}
