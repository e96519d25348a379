#!/usr/bin/env bash
# Builds every image that the tests use, pulling none, and exports each as an OCI folder under $CACHE/images.
set -euo pipefail
cd "$(dirname "$0")/../../.."
: "${CACHE:?is set by tests/e2e/run}"

# Left alone, Buildah keeps a lock file in /etc and a cache in /var/lib.
export CONTAINERS_CONF=$CACHE/containers.conf
printf '[network]\nnetwork_config_dir = "%s"\n' "$CACHE/networks" >"$CONTAINERS_CONF"

buildah() {
  unshare --mount sh -ec 'mount -t tmpfs tmpfs /var/lib; exec buildah "$@"' buildah \
    --root "$CACHE/layers" --runroot "$CACHE/layers-run" --storage-driver overlay "$@"
}

# image_from_folder NAME FOLDER [OPTIONS OF `buildah config`]
image_from_folder() {
  local container
  container=$(buildah from scratch)
  buildah add --quiet "$container" "$2" /
  buildah config --env PATH=/usr/local/bin:/usr/bin:/bin "${@:3}" "$container"
  buildah commit --quiet --rm "$container" "localhost/$1:e2e" >/dev/null
  rm -rf "$2"
}

has_image() { buildah inspect --type image "localhost/$1:e2e" >/dev/null 2>&1; }

# Stands in for python:slim: this machine's own release, from its own mirror, with Python and pip in /usr/local.
build_base() {
  local root=$CACHE/base release mirror
  release=$(. /etc/os-release && echo "$VERSION_CODENAME")
  # shellcheck disable=SC2016
  mirror=$(apt-get indextargets --format '$(REPO_URI)' "Release: $release" "Component: main" | sed -n 1p)
  echo "Building a stand-in base image from $release (once)"
  rm -rf "$root"
  debootstrap --variant=minbase --include=ca-certificates,python3-venv "$release" "$root" \
    "${mirror:?apt knows no mirror: run apt-get update}" >"$CACHE/debootstrap.log"
  chroot "$root" python3 -m venv --system-site-packages /usr/local
  rm -rf "$root"/var/cache/apt "$root"/var/lib/apt/lists/* "$root"/usr/share/{doc,locale,man} "${root:?}"/dev/*
  image_from_folder base "$root"
}

# build_busybox NAME [OPTIONS OF `buildah config`]
build_busybox() {
  local root=$CACHE/busybox
  rm -rf "$root"
  install -D "$(command -v busybox)" "$root/bin/busybox"
  install -d -m 1777 "$root/tmp"
  chroot "$root" /bin/busybox --install -s /bin
  image_from_folder "$1" "$root" "${@:2}"
}

# The build reaches the package index as this machine's pip does. Mounts leave no trace of that in the image.
pip_settings() {
  local index bundle=${PIP_CERT:-/etc/ssl/certs/ca-certificates.crt}
  index=${PIP_INDEX_URL:-$(python3 -m pip config get global.index-url 2>/dev/null || true)}
  printf '[global]\ncert = /run/ca.crt\n%s\n' "${index:+index-url = $index}" >"$CACHE/pip.conf"
  mounts=(--volume "$CACHE/pip.conf:/etc/pip.conf:ro" --volume "$bundle:/run/ca.crt:ro")
}

# build NAME CONTEXT ARGUMENT=VALUE
build() {
  echo "Building $1 from $2/Dockerfile"
  buildah build --layers --pull-never --isolation chroot --network host "${mounts[@]}" \
    --build-arg "$3" --tag "localhost/$1:e2e" "$2" >"$CACHE/build.log" 2>&1 || { cat "$CACHE/build.log" && exit 1; }
}

has_image base || build_base
has_image shell || build_busybox shell --cmd sh
has_image pause || build_busybox pause --user 65535 --entrypoint '["sh", "-c", "trap exit TERM; sleep inf & wait"]'
pip_settings
build latchwork . BASE_IMAGE=localhost/base:e2e
build worker examples LATCHWORK_IMAGE=localhost/latchwork:e2e

rm -rf "$CACHE/images"
for name in pause shell latchwork worker; do
  buildah push --quiet --disable-compression "localhost/$name:e2e" "oci:$CACHE/images:localhost/$name:e2e"
done
