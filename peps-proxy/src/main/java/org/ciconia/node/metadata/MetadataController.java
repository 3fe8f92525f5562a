package org.ciconia.node.metadata;

import java.time.Clock;
import java.util.function.Supplier;
import org.ciconia.saml.crypto.KeyRing;
import org.ciconia.saml.metadata.Endpoints;
import org.ciconia.saml.metadata.MetadataWriter;
import org.ciconia.saml.metadata.NodeFacts;
import org.ciconia.web.page.Pages;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;

@Controller
class MetadataController {
    private final MetadataWriter metadata;
    private final Supplier<NodeFacts> facts;

    MetadataController(Endpoints ours, KeyRing keys, Clock clock, Supplier<NodeFacts> facts) {
        this.metadata = new MetadataWriter(ours, keys, clock);
        this.facts = facts;
    }

    @GetMapping(Endpoints.IDP_METADATA)
    ResponseEntity<byte[]> idp() {
        return Pages.metadata(metadata.nodeAsIdp(facts.get()));
    }

    @GetMapping(Endpoints.SP_METADATA)
    ResponseEntity<byte[]> sp() {
        return Pages.metadata(metadata.nodeAsSp(facts.get()));
    }
}
