# One real node. See docs/settings.md. Paths start at this folder.
ciconia:
  name: node-@LOWER@
  display-name: "Cross-border sign-in, @NAME@"
  country: "@COUNTRY@"
  public-url: "@URL@"
  # For several instances, set spring.datasource.url, username and password in place of this.
  database: node.db
  identifier-secret: keys/identifier.secret
  keys:
    folder: keys
  trust:
    folder: trust
  listen:
    # "::" listens on every address of both IP versions.
    addresses: ["::1", "127.0.0.1"]
    port: @PORT@
    admin-port: @ADMIN_PORT@
    @FRONT@
  # Where a citizen can start again when the node cannot tell which service sent them.
  # look.home-url: https://portal.example.org/
  # Other countries' eIDAS nodes expect these in our metadata.
  # operator: {name: , url: , support: , technical: }

logging.structured.format.console: ecs
