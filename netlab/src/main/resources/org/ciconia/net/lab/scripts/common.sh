# Put before each of the lab's scripts. They run at site A, in the lab's own namespaces.
at() { ip netns exec "$@"; }
set_at() { at "$1" sh -c "echo $3 >/proc/sys/net/$2"; }

# daemon NAMESPACE COMMAND...
daemon() { ip netns exec "$@" >>/run/lab/daemons.log 2>&1 </dev/null & }

await() {
  for _ in $(seq 300); do
    "$@" >/dev/null 2>&1 && return
    sleep 0.1
  done
  echo "this never worked: $*"
  tail -n 5 /run/lab/daemons.log
  exit 1
}

# Sends the sites' IPv6 into a tunnel device at each gateway.
route_through() {
  for side in a b; do
    await ip -n gateway-$side link set "$1" up
  done
  ip -n gateway-a -6 route replace 2001:db8:b::/64 dev "$1"
  ip -n gateway-b -6 route replace 2001:db8:a::/64 dev "$1"
  await_site_b
}

await_site_b() { await ping -c 1 -W 3 2001:db8:b::2; }
