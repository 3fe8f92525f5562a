package org.ciconia.oidc.metadata;

import com.nimbusds.jose.jwk.JWKSet;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import org.ciconia.fetch.Fetcher;
import org.ciconia.fetch.Network;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Finding;
import org.ciconia.identity.problem.InvalidInput;

/**
 * Whether the keys at a party's {@code jwks_uri} can be fetched and used.
 *
 * @param reached a sentence if they can
 */
public record KeysCheck(List<Finding> findings, List<String> reached) {
    public static KeysCheck of(OidcMetadata metadata, Network network) {
        return metadata.keysUrl().map(url -> of(url, network)).orElse(new KeysCheck(List.of(), List.of()));
    }

    private static KeysCheck of(URI url, Network network) {
        try {
            JWKSet keys = KeySets.read(JsonDocument.parse(new Fetcher(network).get(url, JsonDocument.MOST_BYTES))
                    .root());
            return new KeysCheck(
                    List.of(), List.of(url + " publishes " + keys.size() + (keys.size() == 1 ? " key." : " keys.")));
        } catch (IOException e) {
            return failed(ErrorCode.KEYS_UNREACHABLE.code(), "Cannot fetch " + url + ": " + e.getMessage() + ".");
        } catch (InvalidInput e) {
            return failed("jwks-unusable", url + ": " + e.getMessage() + ".");
        }
    }

    private static KeysCheck failed(String code, String message) {
        return new KeysCheck(List.of(Finding.error(code, message)), List.of());
    }
}
