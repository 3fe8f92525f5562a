package org.ciconia.mock.wallet;

/**
 * A node's request whose signature has been verified.
 *
 * @param node its public URL
 * @param party its name in the mock's registry
 * @param certifiedName the subject of its access certificate
 * @param key the JWK that the answer is encrypted for
 * @param cipher one that the node has listed
 */
public record PresentationRequest(
        String node,
        String party,
        String certifiedName,
        String clientId,
        String responseUri,
        String nonce,
        String state,
        String key,
        String cipher,
        PidQuery query) {}
