name: keycloak
kind: idp
enabled: true
displayName: Keycloak (user pilar, password pilar-demo)
metadata: "@KEYCLOAK@/realms/spain/protocol/saml/descriptor"
movedFrom: "@EARLIER_ENTITY_ID@"
level: low
preset: ldap
# A posted request names its key, so Keycloak fetches our metadata when it meets a new one.
binding: post
requestContext: none
contexts: urn:oasis:names:tc:SAML:2.0:ac:classes:unspecified=low
