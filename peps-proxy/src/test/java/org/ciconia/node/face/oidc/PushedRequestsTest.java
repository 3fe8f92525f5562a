package org.ciconia.node.face.oidc;

import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.ciconia.web.admission.Client;
import org.junit.jupiter.api.Test;

class PushedRequestsTest {

    @Test
    void whenRoomRunsOutTheHeavyCallerLosesFirst() {
        PushedRequests pushed = new PushedRequests(null, null);
        Client heavy = new Client("heavy");
        pushed.requireRoom(heavy, 32 << 20);

        assertThatThrownBy(() -> pushed.requireRoom(heavy, 1000)).hasMessageStartingWith("busy");
        assertThatNoException().isThrownBy(() -> pushed.requireRoom(new Client("light"), 1000));
        pushed.beginLifetime();
        assertThatNoException().isThrownBy(() -> pushed.requireRoom(heavy, 1000));
    }
}
