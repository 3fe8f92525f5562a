#!/bin/sh
# Runs once in the cli image, and fills each container's volume with its own keys and settings.
set -eu
here=$(dirname "$0")
ciconia() { java -XX:TieredStopAtLevel=1 --enable-native-access=ALL-UNNAMED -jar /opt/ciconia/app.jar "$@"; }
cd /out
if [ -f apache/site.conf ]; then
  # Volumes of the first release have the admin port on every address, and the authority's key with the node.
  sed -i '/^  listen.admin-addresses: "::"$/d' node/settings.yml
  [ ! -f node/keys/authority.pem ] || mv -n node/keys/authority.pem authority/
  exit 0
fi

ciconia --data node init --country ES --url "https://localhost:$NODE_PORT" --web-tier --authority authority/authority.pem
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
  -e "s|\${NODE_ES_FETCH}|http://node-1:8080|" \
  "$here/../keycloak/spain-realm.json" >idp/spain-realm.json

mv node/tls/server.pem node/tls/secret.conf apache/
cp node/tls/certificate.pem "$here/site.conf" apache/
