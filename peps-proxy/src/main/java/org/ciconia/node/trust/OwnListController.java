package org.ciconia.node.trust;

import java.io.IOException;
import java.nio.file.Files;
import org.ciconia.identity.crypto.Keys;
import org.ciconia.identity.keys.Authority;
import org.ciconia.identity.keys.WatchedKeys;
import org.springframework.http.HttpHeaders;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;

/** Serves the revocation list of the node's own authority, as it stands in the key folder. */
@Controller
record OwnListController(Keys keys) {
    @GetMapping(Authority.LIST_PATH)
    ResponseEntity<byte[]> list() throws IOException {
        return keys instanceof WatchedKeys watched
                        && Files.exists(watched.folder().revocationList())
                ? ResponseEntity.ok()
                        .header(HttpHeaders.CONTENT_TYPE, "application/pkix-crl")
                        .body(Files.readAllBytes(watched.folder().revocationList()))
                : ResponseEntity.notFound().build();
    }
}
