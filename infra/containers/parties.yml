# What the node trusts. The 'register' service applies this.
parties:
  - name: portal
    kind: sp
    enabled: true
    profile: stork
    display-name: Citizens' portal
    metadata: http://portal:8080/metadata/sp
  - name: keycloak
    kind: idp
    enabled: true
    display-name: Keycloak (invented user pilar, password pilar-demo)
    metadata: http://idp:8080/realms/spain/protocol/saml/descriptor
    level: low
    preset: ldap
    request-context: none
    contexts: urn:oasis:names:tc:SAML:2.0:ac:classes:unspecified=low
