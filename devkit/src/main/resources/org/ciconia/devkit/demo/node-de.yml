# The demo's German node. Edit freely, then run "ciconia restart". See docs/settings.md.
ciconia:
  display-name: Cross-border sign-in, Germany
  country: DE
  database: node.db
  identifier-secret: keys/identifier.secret
  keys:
    folder: keys
  operator:
    name: Ciconia demo, Germany
    url: https://example.org/
    support: support@example.org
    technical: operations@example.org
  trust:
    countries:
      - country: EL
        anchors: [../metadata/node-el-anchor.pem]
  parties:
    - name: portal
      kind: sp
      display-name: Citizens' portal
      profile: stork
      country: DE
      metadata: [../metadata/portal-sp.xml]
    - name: demo-client
      kind: sp
      profile: oidc
      metadata: [demo-client.json]
    - name: mock
      display-name: Test identity provider
      kind: idp
      country: DE
      level: high
      metadata: [../metadata/mock-de-idp.xml]
    - name: es
      kind: peer
      profile: stork
      country: ES
      level: high
      metadata: [../metadata/node-es-idp.xml, ../metadata/node-es-sp.xml]
    - name: el
      kind: peer
      profile: eidas
      country: EL
      level: high
      metadata: [../metadata/node-el-idp.xml, ../metadata/node-el-sp.xml]
