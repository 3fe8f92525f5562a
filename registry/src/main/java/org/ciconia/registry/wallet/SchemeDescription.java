package org.ciconia.registry.wallet;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.ciconia.identity.party.Definition;
import org.ciconia.registry.party.Difference;
import org.ciconia.registry.protocol.Description;
import org.ciconia.registry.protocol.Dossier;
import org.ciconia.wallet.metadata.SchemeDocument;
import org.ciconia.wallet.metadata.SchemeTrust;
import tools.jackson.databind.JsonNode;

record SchemeDescription(SchemeTrust trust, SchemeDocument document) implements Description {
    @Override
    public List<String> entityIds() {
        return List.of(document.id());
    }

    @Override
    public Object substance() {
        return document.substance();
    }

    @Override
    public Map<String, List<String>> parts() {
        return document.parts(Difference::describe);
    }

    @Override
    public Optional<JsonNode> ownDocument(boolean withSecret) {
        return Optional.of(document.json().root());
    }

    @Override
    public Dossier with(Definition definition, String namespace) {
        return new SchemeDossier(
                document.party(definition, namespace, trust.vocabulary()),
                trust.server().keys());
    }
}
