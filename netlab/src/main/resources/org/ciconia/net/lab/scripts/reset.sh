# Only tunnels run at the gateways.
for name in gateway-a gateway-b; do
  for pid in $(ip netns pids $name); do kill -KILL "$pid" 2>/dev/null || true; done
  await sh -c "test -z \"\$(ip netns pids $name)\""
  ip -n $name xfrm policy flush || true
  ip -n $name xfrm state flush || true
done
set_at middle ipv6/conf/all/forwarding 1
