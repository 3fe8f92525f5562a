package org.ciconia.oidc.keys;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.jwk.JWK;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.source.ImmutableJWKSet;
import com.nimbusds.jwt.JWTClaimsSet;
import java.nio.file.Path;
import java.time.Clock;
import org.ciconia.identity.crypto.KeyMaker;
import org.ciconia.identity.keys.KeyFolder;
import org.ciconia.identity.keys.Purpose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TokenKeysTest {

    private static final JWTClaimsSet CLAIMS =
            new JWTClaimsSet.Builder().subject("someone").build();

    @Test
    void bothAlgorithmsRollOverWithTheSigningKey(@TempDir Path path) {
        KeyFolder folder = new KeyFolder(path);
        KeyMaker maker = new KeyMaker(Clock.systemUTC());
        folder.add(Purpose.SIGNING, maker::forMessages);
        TokenKeys keys = new TokenKeys(folder::ring);
        JWKSet first = keys.published();
        assertThat(first.getKeys()).hasSize(2).noneMatch(JWK::isPrivate);
        assertThat(new TokenKeys(folder::ring).published())
                .as("at another instance")
                .isEqualTo(first);

        folder.publish(folder.add(Purpose.SIGNING, maker::forMessages).name());
        JWKSet both = keys.published();
        TokenKeys.ALGORITHMS.forEach(algorithm -> verify(keys, algorithm, first));

        folder.switchTo("signing-2");
        folder.retire("signing-1");
        assertThat(keys.published().getKeys()).hasSize(2).doesNotContainAnyElementsOf(first.getKeys());
        TokenKeys.ALGORITHMS.forEach(algorithm -> {
            verify(keys, algorithm, both);
            assertThatThrownBy(() -> verify(keys, algorithm, first)).hasMessageContaining("signature-invalid");
        });
    }

    private static void verify(TokenKeys keys, JWSAlgorithm algorithm, JWKSet known) {
        assertThat(Signatures.verify(Signatures.parse(keys.sign(CLAIMS, algorithm)), new ImmutableJWKSet<>(known)))
                .isEqualTo(CLAIMS);
    }
}
