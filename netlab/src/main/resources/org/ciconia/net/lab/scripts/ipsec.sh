# IPsec in tunnel mode between the gateways, over IPv6. $1 is esp or ah. $2 is empty, or the plugin for userspace ESP.
cd /run/lab
proposal=$([ "$1" = ah ] && echo sha256 || echo aes128gcm16)
secret=$(od -An -N16 -tx1 /dev/urandom | tr -d ' ')
# gateway SIDE ITS_NET OTHER_SIDE OTHER_NET
gateway() {
  rm -f "$1.vici"
  cat >"$1.conf" <<END
charon {
  load = random nonce openssl pem pkcs1 x509 pubkey hmac kdf $plugin kernel-netlink socket-default vici
  plugins {
    vici {
      socket = unix:///run/lab/$1.vici
    }
  }
}
END
  cat >"$1.swanctl" <<END
connections {
  lab {
    local_addrs = 2001:db8:$2::2
    remote_addrs = 2001:db8:$4::2
    local {
      auth = psk
    }
    remote {
      auth = psk
    }
    children {
      sites {
        local_ts = 2001:db8:$1::/64
        remote_ts = 2001:db8:$3::/64
        ${protocol}_proposals = $proposal
      }
    }
  }
}
secrets {
  ike {
    secret = $secret
  }
}
END
  # Each charon keeps its process id at the same place under /run.
  daemon "gateway-$1" sh -c "mkdir -p /mnt && mount --bind /run/lab /mnt && mount -t tmpfs charon /run && mkdir /run/lab &&
    mount --bind /mnt /run/lab && STRONGSWAN_CONF=/run/lab/$1.conf exec charon"
  await swanctl --load-all --file "/run/lab/$1.swanctl" --uri "unix:///run/lab/$1.vici"
}
protocol=$1 plugin=$2
gateway a 1 b 2
gateway b 2 a 1
swanctl --initiate --child sites --timeout 30 --uri unix:///run/lab/a.vici
await_site_b
