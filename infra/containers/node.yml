# Both instances of the node.
ciconia:
  name: node-es
  display-name: Cross-border sign-in, Spain
  country: ES
  public-url: https://localhost:${NODE_PORT}
  identifier-secret: keys/identifier.secret
  keys.folder: keys
  look.home-url: https://localhost:${PORTAL_PORT}/
  listen.web-tier-secret: tls/web-tier.secret
  fetch.allow: [fd00:c1c0::/64, 10.213.84.0/24]
spring:
  config.import: configtree:secrets/
  datasource: {url: "jdbc:postgresql://postgres/ciconia?currentSchema=node", username: ciconia}
  flyway.default-schema: node
logging.structured.format.console: ecs
