# A service for the rehearsal in docs/deploying.md.
ciconia:
  name: portal
  display-name: Rehearsal portal
  country: DE
  public-url: https://localhost:${PORT}
  database: portal.db
  keys.folder: portal-keys
  listen: {port: "${PORT}", admin-port: "${ADMIN_PORT}", tls: de/tls/server.pem, admin-token: portal.token}
  fetch: {ca: tls.pem, allow: ["::1", 127.0.0.1]}
  parties:
    - {name: node, kind: idp, profile: stork, country: DE, level: high, metadata: "${NODE}/metadata/idp"}
  services:
    - {id: library, name: Join the library, description: A test service., level: substantial, required: [givenName, surname]}
