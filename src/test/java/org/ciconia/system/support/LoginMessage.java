package org.ciconia.system.support;

import java.nio.file.Path;
import java.util.function.Consumer;
import org.ciconia.devkit.browser.Outcome;
import org.ciconia.devkit.browser.Visit;
import org.ciconia.devkit.demo.Server;
import org.ciconia.identity.crypto.Credential;
import org.ciconia.testkit.AssertionCipher;
import org.ciconia.testkit.Forger;
import org.ciconia.testkit.Message;

/** Each message of the Spanish route: who signs it, and where it arrives. */
public enum LoginMessage {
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

    LoginMessage(Server sender, String key, Server receiver, String path) {
        this.sender = sender;
        this.key = key;
        this.receiver = receiver;
        this.path = path;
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
        Message message = Visits.messageIn(genuine);
        boolean encrypted = !message.all("EncryptedAssertion").isEmpty();
        change.accept(encrypted ? cipher().decrypt(message) : message);
        return Visits.resend(forger(), genuine, encrypted ? cipher().encrypt(message) : message);
    }

    public AssertionCipher cipher() {
        return new AssertionCipher(Demo.shared().key(receiver, "encryption-1"));
    }

    public Outcome assertRefuses(Journey journey, Visit visit, String code) {
        return journey.assertRefused(receiver, visit, code);
    }
}
