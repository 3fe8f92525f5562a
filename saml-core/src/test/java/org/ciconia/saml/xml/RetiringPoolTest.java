package org.ciconia.saml.xml;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.lang.ref.WeakReference;
import org.junit.jupiter.api.Test;

class RetiringPoolTest {
    private final RetiringPool<Object> pool = new RetiringPool<>(Object::new);

    @Test
    void aToolIsReusedUntilItHasReadItsShare() {
        Object first = pool.lend(RetiringPool.LIFE_BYTES / 2, tool -> tool);

        assertThat(pool.<Object>lend(RetiringPool.LIFE_BYTES / 2, tool -> tool)).isSameAs(first);
        assertThat(pool.<Object>lend(1, tool -> tool)).isNotSameAs(first);
    }

    @Test
    void noKeptToolHoldsOnToAMessage() {
        Xml message = new XmlGate(1000, 10)
                .message("<Issuer xmlns='urn:oasis:names:tc:SAML:2.0:assertion'>Ana</Issuer>".getBytes(UTF_8));
        SamlSchema.require(message);
        WeakReference<Object> document = new WeakReference<>(message.dom().getOwnerDocument());

        message = null;
        System.gc();

        assertThat(document.get()).isNull();
    }

    @Test
    void noToolIsLentTwiceAtOnce() {
        pool.lend(1, tool -> tool);

        assertThat(pool.<Boolean>lend(1, outer -> pool.lend(1, inner -> inner == outer)))
                .isFalse();
    }
}
