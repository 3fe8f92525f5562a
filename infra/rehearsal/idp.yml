# A mock IdP for the rehearsal in docs/deploying.md.
ciconia:
  name: idp
  display-name: Rehearsal identity provider
  demo: true
  public-url: https://localhost:${PORT}
  database: idp.db
  citizens: citizens.csv
  listen: {port: "${PORT}", admin-port: "${ADMIN_PORT}", tls: es/tls/server.pem, admin-token: idp.token}
  fetch: {ca: tls.pem, allow: ["::1", 127.0.0.1]}
  idps:
    - {country: ES, keys.folder: idp-keys}
  parties:
    - {name: node, kind: sp, country: ES, metadata: "${NODE}/metadata/sp"}
