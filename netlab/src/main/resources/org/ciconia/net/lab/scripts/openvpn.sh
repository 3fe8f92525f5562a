# IPv6 in OpenVPN, over a middle that forwards only IPv4.
cd /run/lab
set_at middle ipv6/conf/all/forwarding 0
openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=lab -keyout vpn.key -out vpn.pem 2>/dev/null
both="--dev tun0 --proto udp4 --cert vpn.pem --key vpn.key --data-ciphers AES-256-GCM --tun-mtu 1448
  --peer-fingerprint $(openssl x509 -in vpn.pem -noout -fingerprint -sha256 | cut -d= -f2)"
daemon gateway-b openvpn $both --tls-server --dh none --ifconfig-ipv6 2001:db8:e::2/64 2001:db8:e::1
await ip -n gateway-b link show tun0
daemon gateway-a openvpn $both --tls-client --remote 198.18.12.2 --ifconfig-ipv6 2001:db8:e::1/64 2001:db8:e::2
route_through tun0
