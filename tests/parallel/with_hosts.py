"""Runs a command in a network of its own, which reaches nothing else and has two further hosts.

    with_hosts.py FOLDER COMMAND...

The hosts are 10.0.0.2 and 10.0.0.3. They share all files but FOLDER/local, which is their TMPDIR.
FOLDER/agent stands for ssh: what it starts on a host inherits nothing but the standard streams.
"""

import json
import os
import shlex
import socket
import subprocess
import sys
import threading
from pathlib import Path

ADDRESS = "\0login"  # an abstract one exists only in this network
STREAMS = [0, 1, 2]
SET_UP = """
mount -t tmpfs tmpfs spaces
mount --make-private spaces
ip link set lo up
ip link add name wire type bridge
ip address add 10.0.0.1/24 dev wire
ip link set wire up
for number in 2 3; do
  space=$PWD/spaces/10.0.0.$number
  touch "$space.net" "$space.uts" "$space.mount"
  unshare --net="$space.net" --uts="$space.uts" hostname "host$number"
  unshare --mount="$space.mount" mount -t tmpfs tmpfs local
  ip link add "to$number" type veth peer name wire netns "$space.net"
  ip link set "to$number" master wire up
  nsenter --net="$space.net" sh -ec \
    "ip link set lo up; ip address add 10.0.0.$number/24 dev wire; ip link set wire up"
done
"""


def log_in(words):
    while words[0].startswith("-"):
        words = words[1:]
    with socket.socket(socket.AF_UNIX, socket.SOCK_SEQPACKET) as link:
        link.connect(ADDRESS)
        socket.send_fds(link, [json.dumps(words).encode()], STREAMS)
        return int(link.recv(16) or 255)


def answer(link, folder):
    with link:
        request, streams, _, _ = socket.recv_fds(link, 1 << 16, len(STREAMS))
        host, *words = json.loads(request)
        spaces = [f"--{kind}={folder}/spaces/{host}.{kind}" for kind in ("net", "uts", "mount")]
        fresh = {name: os.environ[name] for name in ("PATH", "HOME", "TMPDIR")}
        login = subprocess.Popen(["nsenter", *spaces, "sh", "-c", " ".join(words)], env=fresh,
                                 stdin=streams[0], stdout=streams[1], stderr=streams[2])
        for stream in streams:
            os.close(stream)
        link.send(str(login.wait()).encode(), socket.MSG_NOSIGNAL)


def serve(listener, folder):
    while True:
        threading.Thread(target=answer, args=(listener.accept()[0], folder), daemon=True).start()


def run_inside(folder, command):
    for name in ("local", "spaces"):
        (folder / name).mkdir(parents=True, exist_ok=True)
    os.environ.update(PATH=os.environ["PATH"] + ":/usr/sbin:/sbin", TMPDIR=str(folder / "local"))
    subprocess.run(["sh", "-ec", SET_UP], cwd=folder, check=True)
    agent = folder / "agent"
    client = shlex.join([sys.executable, "-IS", __file__, "--login"])
    agent.write_text(f'#!/bin/sh\nexec {client} "$@"\n')
    agent.chmod(0o755)
    listener = socket.socket(socket.AF_UNIX, socket.SOCK_SEQPACKET)
    listener.bind(ADDRESS)
    listener.listen()
    threading.Thread(target=serve, args=(listener, folder), daemon=True).start()
    return subprocess.run(command).returncode


if __name__ == "__main__":
    if sys.argv[1] == "--login":
        sys.exit(log_in(sys.argv[2:]))
    if sys.argv[1] == "--inside":
        sys.exit(run_inside(Path(sys.argv[2]), sys.argv[3:]))
    os.execvp("unshare", ["unshare", "--user", "--map-root-user", "--net", "--mount",
                          sys.executable, "-IS", __file__, "--inside", *sys.argv[1:]])
