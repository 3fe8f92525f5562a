package org.ciconia.web.admission;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class WorkQueueTest {
    private static final Client FLOODER = new Client("flooder");
    private static final Client CITIZEN = new Client("citizen");

    private final WorkQueue queue = new WorkQueue(24);
    private final List<WorkQueue.Turn> flood =
            Stream.generate(() -> join(FLOODER)).limit(64).toList();

    @Test
    void oneClientGetsEveryPlaceButTheReserve() {
        assertThat(flood.stream().filter(turn -> turn.await(Duration.ZERO))).hasSize(24);
    }

    @Test
    void aLightClientGoesPastTheQueue() {
        assertThat(join(CITIZEN).await(Duration.ZERO)).isTrue();
        WorkQueue.Turn second = join(CITIZEN);
        flood.subList(0, 2).forEach(queue::leave);

        assertThat(second.await(Duration.ZERO)).isTrue();
        assertThat(flood.get(24).await(Duration.ZERO)).isFalse();
    }

    @Test
    void onlyTheHeavyClientIsToBlameForItsQueue() {
        join(CITIZEN);

        assertThat(queue.inFlightLike(FLOODER)).isEqualTo(65);
        assertThat(queue.inFlightLike(CITIZEN)).isEqualTo(2);
    }

    @Test
    void manyClientsAreBoundedToo() {
        assertThat(queue.isStuckFor(Duration.ZERO)).isFalse();
        assertThat(IntStream.range(0, 50)
                        .mapToObj(i -> join(new Client("c" + i)))
                        .filter(turn -> turn.await(Duration.ZERO)))
                .hasSize(4);
        assertThat(queue.isStuckFor(Duration.ZERO)).isTrue();
    }

    private WorkQueue.Turn join(Client client) {
        WorkQueue.Turn turn = new WorkQueue.Turn(client);
        queue.join(turn);
        return turn;
    }
}
