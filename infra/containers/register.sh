#!/bin/bash
# Runs in the cli image, with the node's volume, and registers the portal and Keycloak once they are up.
# It shares node-1's network namespace, since the admin port has no TLS and stays on loopback.
ciconia() { java -XX:TieredStopAtLevel=1 -jar /opt/ciconia/app.jar "$@" --admin-url http://localhost:8081 --token-file admin.token; }

# Keycloak does not sign its metadata, so it is taken once, over the private network.
keycloak_metadata() {
  exec 3<>/dev/tcp/idp/8080 && printf 'GET /realms/spain/protocol/saml/descriptor HTTP/1.0\r\nHost: idp\r\n\r\n' >&3 && sed '1,/^\r$/d' <&3
}
portal() {
  ciconia sp add http://portal:8080/metadata/sp --signer portal-signer.pem --id portal --profile stork --display-name "Citizens' portal" --enable
}
keycloak() {
  keycloak_metadata | ciconia idp add - --id keycloak --preset ldap --request-context none \
    --contexts urn:oasis:names:tc:SAML:2.0:ac:classes:unspecified=low --enable
}
until ciconia sp show portal &>/dev/null || portal; do sleep 10; done
until ciconia idp show keycloak &>/dev/null || keycloak; do sleep 10; done
echo "Ready: open https://localhost:8400"
