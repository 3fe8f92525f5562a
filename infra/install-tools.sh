#!/bin/sh
# Installs, on Debian, the tools that some tests need. Run as root.
set -eu
export DEBIAN_FRONTEND=noninteractive
apt-get update -qq
apt-get install -y -qq --no-install-recommends apache2-bin chromium curl fonts-dejavu-core iproute2 openssl \
  php-cli php-mbstring php-xml procps simplesamlphp xmlsec1
