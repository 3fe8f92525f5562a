package org.ciconia.wallet.status;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ciconia.fetch.AddressRule;
import org.ciconia.fetch.Network;
import org.ciconia.identity.crypto.Credential;
import org.ciconia.identity.crypto.KeyMaker;
import org.ciconia.identity.model.Limits;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.testkit.HandmadeWallet;
import org.ciconia.testkit.ShiftableClock;
import org.ciconia.wallet.Schemes;
import org.ciconia.wallet.credential.Json;
import org.ciconia.wallet.credential.Jws;
import org.ciconia.wallet.credential.Pid;
import org.ciconia.wallet.party.PidIssuer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class StatusListsTest {
    private final ShiftableClock clock = new ShiftableClock();
    private final HandmadeWallet wallet = new HandmadeWallet(clock, "DE");
    private final PidIssuer issuer = Schemes.issuerOf(wallet);
    private final StatusLists lists = allowing("127.0.0.1");

    @AfterEach
    void stop() {
        lists.close();
        wallet.close();
    }

    @Test
    void readsTheExamplesOfTheTokenStatusListDraft() {
        assertThat(statuses(1, "eNrbuRgAAhcBXQ")).containsExactly(1, 0, 0, 1, 1, 1, 0, 1, 1, 1, 0, 0, 0, 1, 0, 1);
        assertThat(statuses(2, "eNo76fITAAPfAgc")).containsExactly(1, 2, 0, 3, 0, 1, 0, 1, 1, 2, 3, 3);
        assertThat(statuses(4, "eNrbuRgAAhcBXQ")).containsExactly(0x9, 0xb, 0x3, 0xa);
        assertThat(statuses(8, "eNrbuRgAAhcBXQ")).containsExactly(0xb9, 0xa3);
    }

    static Stream<Arguments> faults() {
        KeyMaker keys = new KeyMaker(Clock.systemUTC());
        long now = Instant.now().getEpochSecond();
        return Stream.of(
                fault("HTTP status 503", wallet -> wallet.statusCode = 503),
                fault("typ statuslist+jwt", wallet -> wallet.statusType = "dc+sd-jwt"),
                fault(
                        "anchor of pid-provider",
                        wallet -> wallet.statusSigner = keys.forMetadata("Other", keys.authority("Other root"))),
                fault(
                        "another key's signature",
                        wallet -> wallet.statusSigner =
                                new Credential(keys.onCurve("Other").key(), wallet.signer.chain())),
                claim("whose sub", "sub", "https://pid.example.org/other"),
                claim("list's exp", "exp", now - 120),
                claim("list's iat", "iat", now + 3600),
                fault("without TLS", wallet -> wallet.statusClaims = claims -> claims.remove("exp")),
                claim("1, 2, 4 or 8 bits", "status_list", HandmadeWallet.statusList(3, new byte[3])),
                claim("zlib", "status_list", Map.of("bits", 1, "lst", "eNrbuRgA")),
                claim(
                        "at most 16 MiB",
                        "status_list",
                        HandmadeWallet.statusList(1, new byte[StatusList.MOST_BYTES + 1])),
                claim("larger than", "padding", "x".repeat(4 << 20)));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("faults")
    void aListThatCannotBeBelievedLetsNobodyIn(String why, Consumer<HandmadeWallet> fault) {
        fault.accept(wallet);

        assertThatThrownBy(() -> check(HandmadeWallet.VALID))
                .hasMessageStartingWith("pid-status-unknown")
                .hasMessageContaining(why);
    }

    @Test
    void plainHttpIsOnlyForLoopback() {
        Json secure = new Json("status_list", Map.of("uri", "https://pid.example.org/1"));
        Json plain = new Json("status_list", Map.of("uri", "http://pid.example.org/1"));

        assertThat(StatusLists.addressIn(secure)).hasScheme("https");
        assertThatThrownBy(() -> StatusLists.addressIn(plain)).hasMessageContaining("plain http");
    }

    @Test
    void theAddressRuleApplies() {
        try (StatusLists strict = allowing()) {
            assertThatThrownBy(() -> check(strict, issuer, 0)).hasMessageContaining("ciconia.fetch.allow");
        }
        assertThat(wallet.fetches).hasValue(0);
    }

    @Test
    void aListIsKeptForItsTtlAndThenShowsARevocation() {
        check(0);
        wallet.statusClaims = claims -> claims.put("status_list", HandmadeWallet.statusList(1, new byte[] {1}));

        clock.after(Duration.ofSeconds(280), () -> check(0));
        assertThat(wallet.fetches).hasValue(1);
        clock.after(
                Duration.ofSeconds(301),
                () -> assertThatThrownBy(() -> check(0)).hasMessageStartingWith("pid-revoked"));
    }

    @ParameterizedTest
    @ValueSource(ints = {100, 86_400})
    void aLongTtlEndsAtTheListsExpiryOrAfterAnHour(int lifetime) {
        wallet.statusClaims = claims ->
                claims.putAll(Map.of("ttl", 86_400, "exp", clock.instant().getEpochSecond() + lifetime));
        int kept = Math.min(lifetime, 3600);
        check(0);

        clock.after(Duration.ofSeconds(kept - 20), () -> check(0));
        assertThat(wallet.fetches).hasValue(1);
        clock.after(Duration.ofSeconds(kept + 1), () -> check(0));
        assertThat(wallet.fetches).hasValue(2);
    }

    @Test
    void aFailingListIsTriedAgainOnlyAfterAPause() {
        wallet.statusCode = 500;
        Refusal first = catchThrowableOfType(Refusal.class, () -> check(0));
        wallet.statusCode = 200;
        Refusal second = catchThrowableOfType(Refusal.class, () -> check(0));

        assertThat(wallet.fetches).hasValue(1);
        assertThat(second.reference()).isNotEqualTo(first.reference());
        clock.after(Duration.ofSeconds(11), () -> check(0));
        assertThat(wallet.fetches).hasValue(2);
    }

    @Test
    void aListThatHasGrownIsFetchedAgainButNotForEveryLogin() {
        check(0);
        wallet.statusClaims = claims -> claims.put("status_list", HandmadeWallet.statusList(1, new byte[100]));

        assertThatThrownBy(() -> check(777)).hasMessageContaining("outside").hasMessageNotContaining("777");
        clock.after(Duration.ofSeconds(11), () -> check(777));
        assertThat(wallet.fetches).hasValue(2);
    }

    @Test
    void aListThatOneIssuerSignedDoesNotServeAnother() {
        check(0);
        PidIssuer other = Schemes.issuer("other", new KeyMaker(clock).authority("Other"), null, null);

        assertThatThrownBy(() -> check(lists, other, 0)).hasMessageContaining("anchor of other");
    }

    @Test
    void loginsAtTheSameTimeShareOneFetch() {
        CountDownLatch started = new CountDownLatch(8);
        CompletableFuture<Void> all = new CompletableFuture<>();
        wallet.statusClaims = claims -> all.join();

        CompletableFuture.allOf(IntStream.range(0, 8)
                        .mapToObj(login -> CompletableFuture.runAsync(
                                () -> {
                                    started.countDown();
                                    if (started.getCount() == 0) {
                                        all.completeOnTimeout(null, 100, TimeUnit.MILLISECONDS);
                                    }
                                    check(0);
                                },
                                work -> new Thread(work).start()))
                        .toArray(CompletableFuture[]::new))
                .join();

        assertThat(wallet.fetches).hasValue(1);
    }

    @Test
    void onlyAFetchWaitsAndARefusalToWaitIsNotKept() {
        AtomicInteger waits = new AtomicInteger();
        StatusLists.Waiting fullAtFirst = new StatusLists.Waiting() {
            @Override
            public <T> T waitFor(String scheme, Supplier<T> fetching) {
                if (waits.incrementAndGet() == 1) {
                    throw new Refusal(ErrorCode.BUSY, "room", null);
                }
                return fetching.get();
            }
        };
        Network network =
                new Network(AddressRule.allowing(List.of("127.0.0.1")), null, List.of(), Duration.ofSeconds(10));
        try (StatusLists waiting = new StatusLists(network, clock, Limits.DEFAULT, fullAtFirst)) {
            assertThatThrownBy(() -> check(waiting, issuer, HandmadeWallet.VALID))
                    .hasMessageContaining("room");
            check(waiting, issuer, HandmadeWallet.VALID);
            check(waiting, issuer, HandmadeWallet.VALID);
        }

        assertThat(waits).hasValue(2);
        assertThat(wallet.fetches).hasValue(1);
    }

    private void check(long index) {
        check(lists, issuer, index);
    }

    private void check(StatusLists with, PidIssuer of, long index) {
        Map<String, Object> claims =
                Map.of("status", Map.of("status_list", Map.of("uri", wallet.statusUri(), "idx", index)));
        Jws token = Jws.parse("the PID", "e30." + HandmadeWallet.encode(claims) + ".");
        with.requireValid(new Pid(token), of, "scheme");
    }

    private StatusLists allowing(String... addresses) {
        return new StatusLists(
                new Network(AddressRule.allowing(List.of(addresses)), null, List.of(), Duration.ofSeconds(10)),
                clock,
                Limits.DEFAULT);
    }

    private static List<Integer> statuses(long bits, String lst) {
        StatusList list = StatusList.of(new Json("list", Map.of("bits", bits, "lst", lst)));
        return IntStream.iterate(0, list::holds, index -> index + 1)
                .mapToObj(list::statusAt)
                .toList();
    }

    private static Arguments fault(String why, Consumer<HandmadeWallet> change) {
        return Arguments.of(why, change);
    }

    private static Arguments claim(String why, String name, Object value) {
        return fault(why, wallet -> wallet.statusClaims = claims -> claims.put(name, value));
    }
}
