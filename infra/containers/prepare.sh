#!/bin/sh
# Runs once in the cli image, and fills each container's volume with its own keys and settings.
set -eu
here=$(dirname "$0")
ciconia() { java -XX:TieredStopAtLevel=1 --enable-native-access=ALL-UNNAMED -jar /opt/ciconia/app.jar "$@"; }
certificate() { sed -n '/BEGIN CERT/,/END CERT/p' "$1" | grep -v -- ----- | tr -d '\n'; }
cd /out
[ -f apache/site.conf ] && exit 0

ciconia --data node init --country ES --url "https://localhost:$NODE_PORT" --web-tier
ciconia keys create signing --folder portal/keys
cp node/metadata-signer.pem node/tls/web-tier.secret portal/
sed -n '/BEGIN CERT/,/END CERT/p' portal/keys/signing-1.pem >node/portal-signer.pem
cp "$here/portal.yml" portal/settings.yml
cp "$here/node.yml" node/settings.yml

# Only these two files are read by another user than ours, each in a volume of its own.
head -c 24 /dev/urandom | base64 >postgres/password
install -D -m 600 postgres/password node/secrets/spring.datasource.password
install -D -m 600 postgres/password portal/secrets/spring.datasource.password
sed -e "s|\${NODE_ES_URL}|https://localhost:$NODE_PORT|" \
  -e "s|\${NODE_ES_SIGNING}|$(certificate node/keys/signing-1.pem)|" \
  -e "s|\${NODE_ES_ENCRYPTION}|$(certificate node/keys/encryption-1.pem)|" \
  "$here/../keycloak/spain-realm.json" >idp/spain-realm.json

mv node/tls/server.pem node/tls/secret.conf apache/
cp node/tls/certificate.pem "$here/site.conf" apache/
