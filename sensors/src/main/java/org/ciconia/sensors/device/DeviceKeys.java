package org.ciconia.sensors.device;

import java.util.HexFormat;
import java.util.Optional;
import javax.sql.DataSource;
import org.ciconia.identity.crypto.Crypto;
import org.ciconia.identity.problem.InvalidInput;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/** Adds devices, and makes, checks and revokes their keys. Nothing is cached, so a revocation holds at once on every server. */
@Component
public final class DeviceKeys {
    private static final Logger LOG = LoggerFactory.getLogger(DeviceKeys.class);
    private static final int KEY_BYTES = 16;

    private final JdbcClient db;
    private final TransactionTemplate transaction;

    public DeviceKeys(DataSource database) {
        db = JdbcClient.create(database);
        transaction = new TransactionTemplate(new DataSourceTransactionManager(database));
    }

    /**
     * Returns the new key. A revoked device may be added again, and keeps its readings.
     *
     * @param name absent to keep the name, which at first is the mac
     */
    public String add(Mac mac, Kind kind, @Nullable String name) {
        InvalidInput.unless(
                name == null || (!name.isBlank() && name.matches("[^\\p{Cc}\\p{Zl}\\p{Zp}]{1,80}")),
                "A device's name is one line of 1 to 80 characters.");
        String key = HexFormat.of().formatHex(Crypto.randomBytes(KEY_BYTES));
        transaction.executeWithoutResult(status -> {
            db.sql("INSERT INTO devices (mac, kind, name) VALUES (?, ?, ?) ON CONFLICT DO NOTHING")
                    .params(mac.text(), kind.word(), mac.text())
                    .update();
            int fitting = db.sql(
                            "UPDATE devices SET name = COALESCE(?, name) WHERE mac = ? AND kind = ? AND NOT invented")
                    .param(name)
                    .params(mac.text(), kind.word())
                    .update();
            if (fitting == 0) {
                throw new InvalidInput(
                        "device-exists", "The mac " + mac + " belongs to an invented device or to another kind.");
            }
            store(mac, key, kind == Kind.MOTE);
        });
        LOG.info("Device {} was added as a {}", mac, kind.word());
        return key;
    }

    private void store(Mac mac, String key, boolean usesDtls) {
        int stored = db.sql("""
                INSERT INTO device_access (mac, key_hash, shared_key) VALUES (?, ?, ?)
                ON CONFLICT (mac) DO UPDATE SET key_hash = excluded.key_hash, shared_key = excluded.shared_key
                WHERE device_access.key_hash IS NULL
                """)
                .params(mac.text(), hash(key))
                .param(usesDtls ? key : null)
                .update();
        if (stored == 0) {
            throw new InvalidInput(
                    "device-exists", "Device " + mac + " has a key already. To replace it, revoke it first.");
        }
    }

    public void revoke(Mac mac) {
        db.sql("UPDATE device_access SET key_hash = NULL, shared_key = NULL WHERE mac = ?")
                .param(mac.text())
                .update();
        LOG.info("The key of device {} was revoked", mac);
    }

    /** Empty for an unknown device, a wrong key and a revoked key alike. */
    public Optional<Device> holder(Mac mac, String keyHash) {
        return db.sql("SELECT kind FROM devices JOIN device_access USING (mac) WHERE mac = ? AND key_hash = ?")
                .params(mac.text(), keyHash)
                .query((row, number) -> new Device(mac, Kind.of(row.getString(1))))
                .optional();
    }

    /** A mote's pre-shared key for DTLS. */
    public Optional<String> sharedKey(Mac mac) {
        return db.sql("SELECT shared_key FROM device_access WHERE mac = ? AND shared_key IS NOT NULL")
                .param(mac.text())
                .query(String.class)
                .optional();
    }

    /** Keys are random, so a fast hash is enough, and comparing hashes leaks nothing by its timing. */
    public static String hash(String key) {
        return Crypto.sha256Hex(key);
    }
}
