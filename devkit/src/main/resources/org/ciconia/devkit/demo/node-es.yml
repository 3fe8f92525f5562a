# The demo's Spanish node. Edit freely, then run "ciconia restart". See docs/settings.md.
ciconia:
  display-name: Cross-border sign-in, Spain
  country: ES
  database: node.db
  identifier-secret: keys/identifier.secret
  keys:
    folder: keys
  operator:
    name: Ciconia demo, Spain
    url: https://example.org/
    support: support@example.org
    technical: operations@example.org
  parties:
    - name: mock
      display-name: Test identity provider
      kind: idp
      country: ES
      level: high
      metadata: [../metadata/mock-es-idp.xml]
    - name: de
      kind: peer
      profile: stork
      country: DE
      level: high
      metadata: [../metadata/node-de-idp.xml, ../metadata/node-de-sp.xml]
