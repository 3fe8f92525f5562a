package org.ciconia.node.consent;

import org.ciconia.saml.model.Identity;
import org.ciconia.saml.problem.Problem;
import org.ciconia.saml.problem.Refusal;
import org.ciconia.web.store.Seal;
import org.springframework.stereotype.Component;
import tools.jackson.databind.json.JsonMapper;

/** Carries an identity through the consent page, so that a node never stores one. */
@Component
public record SealedValues(JsonMapper json) {
    public String close(String key, Identity identity) {
        return Seal.close(key, json.writeValueAsBytes(identity));
    }

    public Identity open(String key, String sealed) {
        return Seal.open(key, sealed)
                .map(bytes -> json.readValue(bytes, Identity.class))
                .orElseThrow(() -> new Refusal(Problem.FORM_INVALID, "the values sealed for this login", "others"));
    }
}
