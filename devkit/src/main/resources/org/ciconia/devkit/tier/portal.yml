# A portal whose node the load generator plays.
ciconia:
  name: portal
  display-name: Citizens' portal
  country: DE
  public-url: "@URL@"
  database: portal.db
  keys:
    signing: [signing.pem]
  listen:
    port: @PORT@
    admin-port: @ADMIN_PORT@
    @FRONT@
  parties:
    - {name: node, kind: idp, profile: stork, country: DE, metadata: [node.xml]}
  services:
    - {id: library, name: Join the library, level: low, required: [givenName, surname, dateOfBirth, eMail]}
logging.structured.format.console: ecs
