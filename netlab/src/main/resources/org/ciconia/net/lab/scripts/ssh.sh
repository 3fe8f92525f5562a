# IPv6 in an SSH tunnel, over a middle that forwards only IPv4.
cd /run/lab
set_at middle ipv6/conf/all/forwarding 0
mkdir -p /run/sshd
[ -f ssh.key ] || ssh-keygen -q -t ed25519 -N '' -f ssh.key
echo "198.18.12.2 $(cat ssh.key.pub)" >known_hosts
daemon gateway-b "$(command -v sshd)" -D -e -f /dev/null -h /run/lab/ssh.key -o ListenAddress=198.18.12.2 -o PermitTunnel=yes \
  -o AuthorizedKeysFile=/run/lab/ssh.key.pub -o StrictModes=no -o UsePAM=no -o PasswordAuthentication=no -o PidFile=none
await sh -c 'ip netns exec gateway-b ss -ltn | grep -q :22'
daemon gateway-a ssh -F /dev/null -N -i ssh.key -o BatchMode=yes -o UserKnownHostsFile=known_hosts -o ExitOnForwardFailure=yes \
  -o Tunnel=point-to-point -w 5:5 root@198.18.12.2
route_through tun5
