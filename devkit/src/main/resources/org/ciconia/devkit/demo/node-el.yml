# The demo's Greek node. Edit freely, then run "ciconia restart". See docs/settings.md.
ciconia:
  display-name: Cross-border sign-in, Greece
  country: EL
  database: node.db
  identifier-secret: keys/identifier.secret
  keys:
    folder: keys
  operator:
    name: Ciconia demo, Greece
    url: https://example.org/
    support: support@example.org
    technical: operations@example.org
  trust:
    countries:
      - country: DE
        anchors: [../metadata/node-de-anchor.pem]
  parties:
    - name: mock
      display-name: Test identity provider
      kind: idp
      country: EL
      level: high
      metadata: [../metadata/mock-el-idp.xml]
    - name: de
      kind: peer
      profile: eidas
      country: DE
      level: high
      metadata: [../metadata/node-de-idp.xml, ../metadata/node-de-sp.xml]
