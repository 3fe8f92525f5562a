package org.ciconia.portal.node;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.ciconia.identity.party.CommonSettings;
import org.ciconia.identity.party.Definition;
import org.ciconia.identity.party.Parties;
import org.ciconia.identity.problem.InvalidInput;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.saml.aggregate.Published;
import org.ciconia.saml.inspect.PartyCheck;
import org.ciconia.saml.party.MetadataSource;
import org.ciconia.saml.trust.MetadataLoader;
import org.ciconia.saml.trust.PartyTrust;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.scheduling.annotation.Scheduled;
import tools.jackson.databind.json.JsonMapper;

/** The one node that the portal trusts. Its metadata is read again when its file changes or its URL is due, and a bad copy is never used. */
public final class TrustedNode implements Supplier<Parties> {
    private static final Logger LOG = LoggerFactory.getLogger(TrustedNode.class);

    private final Definition wanted;
    private final MetadataLoader loader;
    private final JdbcClient db;

    private volatile Parties parties = new Parties(List.of());
    private List<Long> filesChangedAt;
    private Instant fetchDue = Instant.MIN;

    /** The last good copy, as a row of the table {@code parties} holds it. These names are part of the stored format. */
    record Copy(Map<String, Object> definition, List<byte[]> documents, String namespace, boolean removed) {}

    public TrustedNode(Definition declared, MetadataLoader loader, JdbcClient db) {
        this.wanted = MetadataLoader.withSignerRead(declared);
        this.loader = loader;
        this.db = db;
        this.filesChangedAt = MetadataLoader.filesChangedAt(List.of(wanted));
        // Only the first start depends on the node being up. Later ones use the stored copy, and fetch soon afterwards.
        List<Published> documents = storedCopy()
                .filter(copy -> !wanted.urls().isEmpty()
                        && MetadataSource.of(Definition.of(copy.definition())).equals(MetadataSource.of(wanted)))
                .map(copy -> Published.stored(copy.documents()))
                .orElseGet(() -> loader.loadDeclared(wanted));
        use(loader.trust().admitAtStart(wanted, documents));
    }

    @Override
    public Parties get() {
        return parties;
    }

    @Scheduled(initialDelay = 1, fixedDelay = 1, timeUnit = TimeUnit.SECONDS)
    void follow() {
        List<Long> files = MetadataLoader.filesChangedAt(List.of(wanted));
        try {
            if (!files.equals(filesChangedAt)) {
                use(loader.trust().admitAtStart(wanted, loader.loadDeclared(wanted)));
            } else if (!wanted.urls().isEmpty()
                    && !loader.trust().clock().instant().isBefore(fetchDue)) {
                refresh();
            }
        } catch (InvalidInput e) {
            LOG.warn("The party {} keeps its last good metadata. {}", wanted.name(), e.inOneLine());
        }
        filesChangedAt = files;
    }

    private void refresh() {
        fetchDue = loader.nextRetry();
        PartyTrust.Admitted next = loader.trust().admit(wanted, loader.loadDeclared(wanted));
        String entityId = next.party().asIdp().entityId();
        InvalidInput.unless(
                parties.findResponder(entityId).isPresent(),
                "The URL now describes " + Refusal.oneLine(entityId) + ".");
        use(next);
        fetchDue = loader.nextFetchOf(next.documents());
    }

    private void use(PartyTrust.Admitted next) {
        InvalidInput.unless(next.party().idp() != null, "ciconia.parties must name exactly one node, of kind idp");
        storedCopy()
                .map(before -> PartyCheck.entitiesIn(before.documents()).get(0).entityId())
                // The demo's entity IDs change with its ports.
                .filter(entityId -> !loader.trust().demo())
                .ifPresent(entityId -> new CommonSettings(next.definition()).requireSameIdp(entityId, next.party()));
        Copy copy = new Copy(
                next.definition().toMap(), next.documents(), next.party().namespace(), false);
        db.sql("""
                INSERT INTO parties (name, position, version, state) VALUES (?, 0, 1, ?)
                ON CONFLICT (name) DO UPDATE SET state = excluded.state""")
                .params(wanted.name(), JsonMapper.shared().writeValueAsString(copy))
                .update();
        parties = new Parties(List.of(next.party()));
    }

    private Optional<Copy> storedCopy() {
        return db.sql("SELECT state FROM parties WHERE name = ?")
                .param(wanted.name())
                .query(String.class)
                .optional()
                .map(state -> JsonMapper.shared().readValue(state, Copy.class))
                .filter(copy -> !copy.removed());
    }
}
