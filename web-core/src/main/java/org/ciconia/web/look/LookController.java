package org.ciconia.web.look;

import java.util.Optional;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Refusal;
import org.springframework.core.io.FileSystemResource;
import org.springframework.core.io.Resource;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaTypeFactory;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;

/** The operator's own assets. */
@Controller
record LookController(LookSettings look) {
    @GetMapping("/assets/colour.css")
    ResponseEntity<String> colour() {
        return ResponseEntity.ok()
                .header(HttpHeaders.CONTENT_TYPE, "text/css")
                .body(look.colour() == null ? "" : ":root { --brand: " + look.colour() + "; }");
    }

    @GetMapping("/assets/logo")
    ResponseEntity<Resource> logo() {
        Resource logo = Optional.ofNullable(look.logo())
                .map(FileSystemResource::new)
                .orElseThrow(() -> new Refusal(ErrorCode.PAGE_NOT_FOUND, "ciconia.look.logo", null));
        return ResponseEntity.ok()
                .contentType(MediaTypeFactory.getMediaType(logo).orElseThrow())
                .body(logo);
    }
}
