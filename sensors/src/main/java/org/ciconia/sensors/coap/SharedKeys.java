package org.ciconia.sensors.coap;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.net.InetSocketAddress;
import java.security.Principal;
import java.util.Map;
import java.util.Optional;
import javax.crypto.SecretKey;
import org.ciconia.sensors.device.Device;
import org.ciconia.sensors.device.DeviceKeys;
import org.ciconia.sensors.device.Mac;
import org.eclipse.californium.elements.auth.AdditionalInfo;
import org.eclipse.californium.elements.auth.ExtensiblePrincipal;
import org.eclipse.californium.scandium.auth.ApplicationLevelInfoSupplier;
import org.eclipse.californium.scandium.dtls.ConnectionId;
import org.eclipse.californium.scandium.dtls.HandshakeResultHandler;
import org.eclipse.californium.scandium.dtls.PskPublicInformation;
import org.eclipse.californium.scandium.dtls.PskSecretResult;
import org.eclipse.californium.scandium.dtls.pskstore.AdvancedPskStore;
import org.eclipse.californium.scandium.util.SecretUtil;
import org.eclipse.californium.scandium.util.ServerNames;
import org.jspecify.annotations.Nullable;

/** Gives DTLS the motes' keys. A session remembers which key opened it, so that each request can be checked against revocation. */
final class SharedKeys implements AdvancedPskStore, ApplicationLevelInfoSupplier {
    private static final String PROOF = "proof";

    private final DeviceKeys keys;

    private record Proof(Mac mac, String keyHash) {}

    SharedKeys(DeviceKeys keys) {
        this.keys = keys;
    }

    /** Empty if the key of this session has been revoked since its handshake. */
    Optional<Mac> holder(@Nullable Principal peer) {
        Proof proof = peer instanceof ExtensiblePrincipal<?> known
                ? known.getExtendedInfo().get(PROOF, Proof.class)
                : null;
        return Optional.ofNullable(proof)
                .flatMap(shown -> keys.holder(shown.mac(), shown.keyHash()))
                .map(Device::mac);
    }

    @Override
    public PskSecretResult requestPskSecretResult(
            ConnectionId connection,
            ServerNames server,
            PskPublicInformation identity,
            String hmac,
            SecretKey other,
            byte[] seed,
            boolean extended) {
        return Mac.parse(identity.getPublicInfoAsString())
                .flatMap(mac -> keys.sharedKey(mac)
                        .map(key -> new PskSecretResult(
                                connection,
                                identity,
                                SecretUtil.create(key.getBytes(US_ASCII), PskSecretResult.ALGORITHM_PSK),
                                new Proof(mac, DeviceKeys.hash(key)))))
                .orElseGet(() -> new PskSecretResult(connection, identity, null));
    }

    /** A resumed session comes without a proof, and keeps that of its first handshake. */
    @Override
    public @Nullable AdditionalInfo getInfo(Principal peer, @Nullable Object proof) {
        return proof instanceof Proof ? AdditionalInfo.from(Map.of(PROOF, proof)) : null;
    }

    @Override
    public boolean hasEcdhePskSupported() {
        return true;
    }

    /** We never begin a handshake. */
    @Override
    public @Nullable PskPublicInformation getIdentity(InetSocketAddress peer, ServerNames server) {
        return null;
    }

    /** Our results are never late. */
    @Override
    public void setResultHandler(HandshakeResultHandler handler) {}
}
