ciconia:
  name: portal
  display-name: Citizens' portal, Spain
  country: ES
  public-url: https://localhost:${PORTAL_PORT}
  keys.folder: keys
  listen.web-tier-secret: web-tier.secret
  fetch.allow: [fd00:c1c0::/64, 10.213.84.0/24]
  parties:
    - name: node
      kind: idp
      profile: stork
      country: ES
      level: high
      metadata: ["http://node-1:8080/metadata/idp"]
      signer: metadata-signer.pem
  services:
    - id: library
      name: Join the library
      description: Borrow books and use the reading rooms.
      level: low
      required: [givenName, surname]
spring:
  config.import: configtree:secrets/
  datasource: {url: "jdbc:postgresql://postgres/ciconia?currentSchema=portal", username: ciconia}
  flyway.default-schema: portal
logging.structured.format.console: ecs
