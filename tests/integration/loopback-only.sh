#!/bin/sh
# Runs a command in new namespaces: loopback is the only interface, and children are killed on exit.
exec unshare --map-root-user --net --uts --pid --fork --kill-child --mount-proc \
  sh -ec 'hostname localhost; ip link set lo up; exec "$@"' sh "$@"
