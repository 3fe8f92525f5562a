package org.ciconia.node.metadata;

import java.time.Clock;
import org.ciconia.saml.crypto.KeyRing;
import org.ciconia.saml.metadata.Endpoints;
import org.ciconia.saml.metadata.MetadataWriter;
import org.ciconia.web.page.Pages;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;

@Controller
class MetadataController {
    private final MetadataWriter metadata;

    MetadataController(Endpoints ours, KeyRing keys, Clock clock) {
        this.metadata = new MetadataWriter(ours, keys, clock);
    }

    @GetMapping(Endpoints.IDP_METADATA)
    ResponseEntity<byte[]> idp() {
        return Pages.metadata(metadata.idp());
    }

    @GetMapping(Endpoints.SP_METADATA)
    ResponseEntity<byte[]> sp() {
        return Pages.metadata(metadata.sp());
    }
}
