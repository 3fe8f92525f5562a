# The demo's German node. Edit freely, then restart the demo. See docs/settings.md.
ciconia:
  display-name: Cross-border sign-in, Germany
  country: DE
  database: node.db
  identifier-secret: keys/identifier.secret
  keys:
    signing: [keys/signing-1.pem]
    encryption: [keys/encryption-1.pem]
  parties:
    - name: portal
      kind: sp
      display-name: Citizens' portal
      profile: stork
      country: DE
      metadata: [../metadata/portal-sp.xml]
    - name: mock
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
