#!/bin/sh
# Installs, on Debian, the tools that some tests need. Run as root.
set -eu
export DEBIAN_FRONTEND=noninteractive
apt-get update -qq
apt-get install -y -qq --no-install-recommends \
  apache2-bin chromium chromium-headless-shell curl firefox-esr fonts-dejavu-core openssl postgresql procps softhsm2 sqlite3 unzip xmlsec1 \
  libcoap3-bin socat \
  libapache2-mod-auth-mellon libapache2-mod-auth-openidc libapache2-mod-shib php-cli php-mbstring php-xml python3-venv shibboleth-sp-utils simplesamlphp \
  aardvark-dns crun iptables mmdebstrap netavark podman \
  dnsmasq-base ethtool iperf3 iproute2 iputils-ping iputils-tracepath nftables tcpreplay vde-switch vde-wirefilter \
  libcharon-extra-plugins libstrongswan-standard-plugins openssh-client openssh-server openvpn strongswan-charon strongswan-swanctl

# The base image for the container tests, where none can be pulled.
if [ ! -f /opt/ciconia-base.tar ]; then
  mmdebstrap --quiet --variant=essential --include=openjdk-17-jre-headless,apache2-bin,postgresql-15 bookworm /opt/ciconia-draft.tar
  mv /opt/ciconia-draft.tar /opt/ciconia-base.tar
fi

# Debian 12's xmlsec 1.2 lacks the algorithms of eIDAS.
if [ ! -x /opt/xmlsec/bin/xmlsec1 ] && command -v micromamba >/dev/null; then
  micromamba create --yes --quiet --prefix /opt/xmlsec --channel conda-forge 'libxmlsec1>=1.3'
fi

# pysaml2, SATOSA and weewx. The copy of the list is made last, so it marks an installation that is whole and current.
pins="$(dirname "$0")/python-tools.txt"
if ! cmp -s "$pins" /opt/ciconia-python/installed.txt; then
  /usr/bin/python3 -m venv --clear /opt/ciconia-python
  /opt/ciconia-python/bin/pip install --quiet --requirement "$pins"
  cp "$pins" /opt/ciconia-python/installed.txt
fi

# npm's openid-client, jose for the manual's application, and the libraries of the tests' wallet.
command -v npm >/dev/null || apt-get install -y -qq --no-install-recommends nodejs npm
npm install --silent --ignore-scripts --prefix /opt/ciconia-node openid-client@6.9.1 jose@6.3.1 \
  @openid4vc/openid4vp@0.7.0 @sd-jwt/sd-jwt-vc@0.22.0 dcql@3.0.0
