# The demo's test identity providers. Edit freely, then run "ciconia restart". See docs/settings.md.
ciconia:
  display-name: Test identity provider
  database: mock.db
  idps:
    - country: DE
      keys:
        signing: [keys/de-signing-1.pem]
    - country: ES
      keys:
        signing: [keys/es-signing-1.pem]
    - country: EL
      keys:
        signing: [keys/el-signing-1.pem]
    # No node knows this one, so that you can register it.
    - country: ES
      path: es2
      keys:
        signing: [keys/es2-signing-1.pem]
  parties:
    - name: node-de
      kind: sp
      country: DE
      metadata: [../metadata/node-de-sp.xml]
    - name: node-es
      kind: sp
      country: ES
      metadata: [../metadata/node-es-sp.xml]
    - name: node-el
      kind: sp
      country: EL
      metadata: [../metadata/node-el-sp.xml]
