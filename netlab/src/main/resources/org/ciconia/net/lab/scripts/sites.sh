# $1 is the delay of one way in milliseconds.
mount -t tmpfs lab /run
mkdir /run/lab
cd /run/lab
ip netns attach a 1
for name in gateway-a middle wire gateway-b b; do ip netns add $name; done
for name in a gateway-a middle wire gateway-b b; do
  set_at $name ipv6/conf/default/accept_dad 0
  ip -n $name link set lo up
done
for name in gateway-a middle gateway-b; do
  set_at $name ipv6/conf/all/forwarding 1
  set_at $name ipv4/ip_forward 1
done

# With offloads on, queues and loss would see 64 KiB packets.
cable() {
  ip -n "$1" link add name "$2" type veth peer name "$4" netns "$3"
  at "$1" ethtool -K "$2" tso off gso off gro off tx off >/dev/null
  at "$3" ethtool -K "$4" tso off gso off gro off tx off >/dev/null
  ip -n "$1" link set dev "$2" up
  ip -n "$3" link set dev "$4" up
}
# address NAMESPACE DEVICE IPV6_NET IPV4_NET HOST. Host 2 of each net has host 1 as its way out.
address() {
  ip -n "$1" address add "2001:db8:$3::$5/64" dev "$2"
  ip -n "$1" address add "198.18.$4.$5/24" dev "$2"
  if [ "$2" = out ]; then
    ip -n "$1" route add default via "2001:db8:$3::1"
    ip -n "$1" route add default via "198.18.$4.1"
  fi
}

cable a out gateway-a site
cable b out gateway-b site
cable a direct b direct
cable gateway-a out middle toA
if [ "$1" = 0.0 ]; then
  cable middle toB gateway-b out
else
  # Not every kernel has netem, so a program holds each frame back.
  set_at wire unix/max_dgram_qlen 4096
  set_at wire ipv6/conf/default/disable_ipv6 1
  cable middle toB wire veth-a
  cable gateway-b out wire veth-b
  for side in a b; do
    ip -n wire tuntap add dev tap-$side mode tap
    ip -n wire link add name bridge-$side up type bridge mcast_snooping 0
    ip -n wire link set dev tap-$side txqueuelen 10000 master bridge-$side up
    ip -n wire link set dev veth-$side master bridge-$side
  done
  daemon wire sh -c 'sleep infinity | nice -n -10 vde_switch --hub --tap tap-a --sock /run/lab/hub'
  await test -S hub/ctl
  daemon wire sh -c "sleep infinity | nice -n -10 wirefilter -v /run/lab/hub:tap://tap-b -d $1"
fi

address a out a 1 2
address gateway-a site a 1 1
address b out b 2 2
address gateway-b site b 2 1
address a direct d 3 1
address b direct d 3 2
address gateway-a out 1 11 2
address middle toA 1 11 1
address gateway-b out 2 12 2
address middle toB 2 12 1
ip -n middle route add 2001:db8:a::/64 via 2001:db8:1::2
ip -n middle route add 2001:db8:b::/64 via 2001:db8:2::2
ip -n middle route add 198.18.1.0/24 via 198.18.11.2
ip -n middle route add 198.18.2.0/24 via 198.18.12.2

# Each site has a name server on its own loopback, so that no lookup crosses the link.
for name in a b; do
  daemon $name dnsmasq --no-daemon --conf-file=/dev/null --no-resolv --no-hosts --bind-interfaces --listen-address=::1 \
    --local=/test/ --host-record=b.lab.test,198.18.2.2,2001:db8:b::2 --host-record=direct.lab.test,198.18.3.2,2001:db8:d::2 \
    --host-record=ipv4-only.lab.test,198.18.2.2 --address=/eid.test/2001:db8:b::2
done
echo 'nameserver ::1' >resolv.conf
# It may be a link into the /run that is now covered.
[ -e /etc/resolv.conf ] || install -D /dev/null "$(readlink -m /etc/resolv.conf)"
mount --bind resolv.conf /etc/resolv.conf
await getent hosts b.lab.test
await_site_b
await ping -c 1 -W 3 198.18.2.2
