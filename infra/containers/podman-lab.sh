#!/bin/sh
# For machines that can pull no image. Serves Docker's API at FOLDER/socket from podman, in network and mount
# namespaces of its own, with stand-ins for the base images. Run as root: podman-lab.sh FOLDER ROOTFS.tar
set -eu
if [ "${3:-}" != inside ]; then
  exec unshare --net --mount sh "$0" "$1" "$2" inside
fi
ip link set lo up
mount -t tmpfs lab /run
# crun refuses a hybrid layout, even with cgroups switched off.
[ ! -d /sys/fs/cgroup/unified ] || mount --bind -o ro /sys/fs/cgroup/unified /sys/fs/cgroup
# Images live in memory, and go when the last process does.
mkdir /run/lab
export CONTAINERS_CONF=/run/lab/containers.conf CONTAINERS_STORAGE_CONF=/run/lab/storage.conf CONTAINERS_REGISTRIES_CONF=/dev/null
export BUILDAH_ISOLATION=chroot
cat >"$CONTAINERS_CONF" <<EOF
[containers]
cgroups = "disabled"
log_driver = "k8s-file"
default_ulimits = ["nofile=4096:4096", "nproc=4096:4096"]
[network]
network_backend = "netavark"
network_config_dir = "/run/lab/networks"
[engine]
cgroup_manager = "cgroupfs"
events_logger = "file"
lock_type = "file"
EOF
printf '[storage]\ndriver = "overlay"\nrunroot = "/run/lab/run"\ngraphroot = "/run/lab/storage"\n' >"$CONTAINERS_STORAGE_CONF"
podman import --quiet --change ENV=PATH=/usr/sbin:/usr/bin:/sbin:/bin "$2" localhost/ciconia-base
exec podman system service --time 0 "unix://$1/socket"
