#!/bin/sh
# For machines that can pull no image. Serves Docker's API at FOLDER/socket from podman, in network and mount
# namespaces of its own, with one base image for all. Run as root: podman-lab.sh FOLDER ROOTFS.tar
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
# Through the API, a build's RUN would want cgroups. So images are built by FOLDER/build, with the options of `podman build`.
cat >"$1/build" <<EOF
#!/bin/sh
export CONTAINERS_CONF=$CONTAINERS_CONF CONTAINERS_STORAGE_CONF=$CONTAINERS_STORAGE_CONF CONTAINERS_REGISTRIES_CONF=/dev/null
exec nsenter --target $$ --net --mount --wd="\$PWD" podman build --quiet --isolation chroot --format docker --build-arg BASE=localhost/ciconia-base "\$@"
EOF
chmod +x "$1/build"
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
