#!/bin/sh
# Installs, on Debian, the tools that some tests need. Run as root.
set -eu
export DEBIAN_FRONTEND=noninteractive
apt-get update -qq
apt-get install -y -qq --no-install-recommends apache2-bin chromium curl fonts-dejavu-core iproute2 \
  libapache2-mod-auth-mellon libapache2-mod-shib openssl shibboleth-sp-utils php-cli php-mbstring php-xml procps simplesamlphp xmlsec1

# Debian 12's xmlsec 1.2 lacks the algorithms of eIDAS.
if [ ! -x /opt/xmlsec/bin/xmlsec1 ] && command -v micromamba >/dev/null; then
  micromamba create --yes --quiet --prefix /opt/xmlsec --channel conda-forge 'libxmlsec1>=1.3'
fi
