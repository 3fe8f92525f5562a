package org.ciconia.system.support;

import java.nio.file.Path;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.ciconia.devkit.browser.Outcome;
import org.ciconia.devkit.browser.Visit;
import org.ciconia.devkit.demo.Server;
import org.ciconia.identity.crypto.Credential;

/** Each message of the Spanish route: who signs it, and where it arrives. */
public enum Leg {
    PORTAL_ASKS_DE(Server.PORTAL, "signing-1", Server.NODE_DE, "/saml/sso"),
    DE_ASKS_ES(Server.NODE_DE, "signing-1", Server.NODE_ES, "/saml/sso"),
    ES_ASKS_IDP(Server.NODE_ES, "signing-1", Server.IDP_MOCK, "/es/saml/sso"),
    IDP_ANSWERS_ES(Server.IDP_MOCK, "es-signing-1", Server.NODE_ES, "/saml/acs"),
    ES_ANSWERS_DE(Server.NODE_ES, "signing-1", Server.NODE_DE, "/saml/acs"),
    DE_ANSWERS_PORTAL(Server.NODE_DE, "signing-1", Server.PORTAL, "/saml/acs");

    private final Server sender;
    private final String key;
    private final Server receiver;
    private final String path;

    Leg(Server sender, String key, Server receiver, String path) {
        this.sender = sender;
        this.key = key;
        this.receiver = receiver;
        this.path = path;
    }

    public static Stream<Leg> requests() {
        return Stream.of(PORTAL_ASKS_DE, DE_ASKS_ES, ES_ASKS_IDP);
    }

    public static Stream<Leg> responses() {
        return Stream.of(IDP_ANSWERS_ES, ES_ANSWERS_DE, DE_ANSWERS_PORTAL);
    }

    public Server receiver() {
        return receiver;
    }

    public Path keyFile() {
        return Demo.shared().keyFile(sender, key);
    }

    public Forger forger() {
        return new Forger(Credential.read(keyFile()));
    }

    public Visit reach(Journey journey) {
        return journey.before(receiver, path);
    }

    /** The genuine message with one change, encrypted and signed again as its sender would have. */
    public Visit altered(Journey journey, Consumer<Message> change) throws Exception {
        Visit genuine = reach(journey);
        Message message = Message.in(genuine);
        boolean encrypted = !message.all("EncryptedAssertion").isEmpty();
        change.accept(encrypted ? envelope().open(message) : message);
        return forger().resend(genuine, encrypted ? envelope().close(message) : message);
    }

    public Envelope envelope() {
        return new Envelope(Demo.shared().key(receiver, "encryption-1"));
    }

    public Outcome assertRefuses(Journey journey, Visit visit, String code) {
        return journey.assertRefused(receiver, visit, code);
    }
}
