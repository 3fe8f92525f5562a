package org.ciconia.node.metadata;

import java.time.Clock;
import java.util.List;
import java.util.function.Supplier;
import org.ciconia.identity.crypto.Keys;
import org.ciconia.identity.party.PartyKind;
import org.ciconia.registry.party.OwnMetadata;
import org.ciconia.saml.metadata.Endpoints;
import org.ciconia.saml.party.SamlParty;
import org.ciconia.saml.profile.EidasProfile;
import org.ciconia.saml.profile.PlainProfile;
import org.ciconia.saml.publish.MetadataWriter;
import org.ciconia.saml.publish.NodeFacts;
import org.ciconia.web.page.Pages;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;

@Controller
class MetadataController implements OwnMetadata {
    private final MetadataWriter metadata;
    private final Supplier<NodeFacts> facts;

    MetadataController(Endpoints ours, Keys keys, Clock clock, Supplier<NodeFacts> facts) {
        this.metadata = new MetadataWriter(ours, keys, clock);
        this.facts = facts;
    }

    @Override
    public List<String> urlsFor(SamlParty party) {
        Endpoints ours = metadata.endpoints();
        return switch (party.kind()) {
            case IDP -> List.of(party.hasLogout() ? ours.base() + Endpoints.PLAIN_SP_METADATA : ours.spEntityId());
            case SP -> List.of(party.hasLogout() ? ours.base() + Endpoints.PLAIN_IDP_METADATA : ours.idpEntityId());
            case PEER -> List.of(ours.idpEntityId(), ours.spEntityId());
        };
    }

    @Override
    public byte[] documentFor(SamlParty party) {
        MetadataWriter writer = party.hasLogout() ? metadata.withLogout() : metadata;
        MetadataWriter copy = party.profile() instanceof EidasProfile ? writer : writer.undated();
        if (party.kind() != PartyKind.IDP) {
            return copy.nodeAsIdp(facts.get());
        }
        return party.profile() instanceof PlainProfile idp
                ? copy.nodeAsSp(facts.get(), idp)
                : copy.nodeAsSp(facts.get());
    }

    @GetMapping(Endpoints.IDP_METADATA)
    ResponseEntity<byte[]> idp() {
        return Pages.metadata(metadata.nodeAsIdp(facts.get()));
    }

    @GetMapping(Endpoints.PLAIN_IDP_METADATA)
    ResponseEntity<byte[]> plainIdp() {
        return Pages.metadata(metadata.withLogout().nodeAsIdp(facts.get()));
    }

    @GetMapping(Endpoints.PLAIN_SP_METADATA)
    ResponseEntity<byte[]> plainSp() {
        return Pages.metadata(metadata.withLogout().nodeAsSp(facts.get()));
    }

    @GetMapping(Endpoints.SP_METADATA)
    ResponseEntity<byte[]> sp() {
        return Pages.metadata(metadata.nodeAsSp(facts.get()));
    }
}
