name: keycloak
kind: sp
enabled: true
displayName: Applications behind Keycloak
metadata: "@KEYCLOAK@/realms/broker/broker/ciconia/endpoint/descriptor"
