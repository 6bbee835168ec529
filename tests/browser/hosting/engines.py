"""Two ways to build the Dockerfile and run its image: Docker, or buildah where there is no engine."""

import json
import os
import subprocess
from contextlib import contextmanager
from pathlib import Path

import psutil

from tests.harness import ROOT

IMAGE = "priorlab-test"


def output(*command):
    return subprocess.check_output(command, text=True).strip()


def flags(env, volumes):
    return [
        *(f"--env={name}={value}" for name, value in env.items()),
        *(f"--volume={outside}:{inside}:ro" for outside, inside in volumes.items()),
    ]


class Docker:
    def __init__(self, folder):
        subprocess.run(["docker", "build", "--tag", IMAGE, ROOT], check=True)
        self.config = json.loads(output("docker", "image", "inspect", IMAGE))[0]["Config"]

    def run(self, command, env, offline=False):
        """Run a command in a container of its own. Only an offline one has its own loopback."""
        network = f"--network={'none' if offline else 'host'}"
        command = ["docker", "run", "--rm", network, *flags(env, {}), IMAGE, *command]
        return subprocess.run(command, stdout=subprocess.PIPE, text=True, timeout=300)

    @contextmanager
    def start(self, env, volumes):
        self.name = output("docker", "create", "--network=host", *flags(env, volumes), IMAGE)
        try:
            yield subprocess.Popen(["docker", "start", "--attach", self.name])
        finally:
            output("docker", "rm", "--force", self.name)

    def terminate(self, process):
        output("docker", "kill", "--signal=TERM", self.name)

    def written(self):
        return {line[2:] for line in output("docker", "diff", self.name).splitlines()}


class Buildah:
    """Needs root. No registry is asked for a base image: Debian's own Python stands in for it."""

    def __init__(self, folder):
        storage = ["--storage-driver=vfs", f"--root={folder}/storage", f"--runroot={folder}/run"]
        self.buildah = ["env", "BUILDAH_ISOLATION=chroot", "buildah", *storage]
        packages = "--include=python3,python3-venv,ca-certificates"
        output("debootstrap", "--variant=minbase", packages, "bookworm", folder / "base")
        scratch = self.call("from", "scratch")
        self.call("add", scratch, folder / "base", "/")
        self.call("config", "--env=PATH=/usr/local/bin:/usr/bin:/bin", scratch)
        self.call("commit", "--rm", scratch, "base")
        trust = (
            {os.environ["PIP_CERT"]: "/etc/ssl/certs/ca-certificates.crt"} if "PIP_CERT" in os.environ else {}
        )
        options = ["--pull-never", "--format=docker", "--build-arg=BASE_IMAGE=localhost/base"]
        self.call("build", *options, *flags({}, trust), "--tag", IMAGE, ROOT)
        self.config = json.loads(self.call("inspect", "--type=image", IMAGE))["Docker"]["config"]
        self.name = self.call("from", "--pull-never", IMAGE)
        self.root = Path(self.call("mount", self.name))

    def call(self, *arguments):
        return output(*self.buildah, *arguments)

    def run(self, command, env, offline=False):
        alone = ["unshare", "--net", "sh", "-c", 'ip link set lo up && exec "$@"', "sh"] if offline else []
        command = [*alone, *self.buildah, "run", *flags(env, {}), self.name, *command]
        return subprocess.run(command, stdout=subprocess.PIPE, text=True, timeout=300)

    @contextmanager
    def start(self, env, volumes):
        self.before = self.files()
        process = psutil.Popen([*self.buildah, "run", *flags(env, volumes), self.name, *self.config["Cmd"]])
        try:
            yield process
        finally:
            if process.poll() is None:
                self.terminate(process)
                process.wait(30)

    def terminate(self, process):
        process.children(recursive=True)[-1].terminate()

    def files(self):
        paths = (path for path in self.root.rglob("*") if not path.is_dir())
        return {(f"/{path.relative_to(self.root)}", path.lstat().st_mtime_ns) for path in paths}

    def written(self):
        return {name for name, _ in self.files() ^ self.before} - {"/run/.containerenv"}  # buildah's own
