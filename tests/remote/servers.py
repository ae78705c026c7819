"""An sshd and a one-machine Slurm on loopback, with all their files in one folder."""

import os
import socket
import subprocess
import time


def output_of(*words):
    return subprocess.run(words, check=True, capture_output=True, text=True, timeout=60).stdout


def wait_for(condition, what, seconds=90):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise AssertionError(f"no {what} within {seconds} s")
        time.sleep(0.05)
    return value


def succeeds(*words):
    return subprocess.run(words, capture_output=True, timeout=60).returncode == 0


def jobs(fields="%i", states="all"):
    """Of hone. Slurm remembers one that has ended for some minutes."""
    options = ("--noheader", "--name=hone", f"--states={states}", f"--format={fields}")
    return output_of("squeue", *options).splitlines()


class Servers:
    def __init__(self, folder):
        self.folder = folder
        self.daemons = []
        self.ssh_config = folder / "ssh_config"

    def start(self):
        links = output_of("ip", "-oneline", "link", "show", "up")
        assert not links, "this needs a new network namespace: run scripts/test-remote"
        output_of("ip", "link", "set", "lo", "up")
        # getaddrinfo finds no address on a machine that has only 127.0.0.1.
        output_of("ip", "address", "add", "127.0.0.2/8", "dev", "lo")
        for name in [name for name in os.environ if name.startswith(("SLURM_", "SRUN_"))]:
            del os.environ[name]
        os.environ["SLURM_CONF"] = str(self.folder / "slurm.conf")
        os.environ["PATH"] += ":/usr/sbin"
        self.start_slurm()
        self.start_sshd()

    def stop(self):
        for daemon in reversed(self.daemons):
            daemon.terminate()
            daemon.wait(30)

    def daemon(self, *words):
        with open(self.folder / f"{os.path.basename(words[0])}.log", "w") as log:
            self.daemons.append(
                subprocess.Popen(words, stdin=subprocess.DEVNULL, stdout=log, stderr=log)
            )

    def start_sshd(self):
        folder = self.folder
        os.makedirs("/run/sshd", exist_ok=True)
        for key in ("host_key", "user_key"):
            output_of("ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", folder / key)
        (folder / "known_hosts").write_text("test " + (folder / "host_key.pub").read_text())
        passed = " ".join(f"{name}={os.environ[name]}" for name in ("SLURM_CONF", "XDG_CACHE_HOME"))
        (folder / "sshd_config").write_text(f"""
ListenAddress 127.0.0.1:2222
HostKey {folder}/host_key
AuthorizedKeysFile {folder}/user_key.pub
PidFile none
StrictModes no
UsePAM no
PasswordAuthentication no
SetEnv {passed}
""")
        self.ssh_config.write_text(f"""
Host closed
Port 2223
Host *
HostName 127.0.0.1
Port 2222
HostKeyAlias test
IdentityFile {folder}/user_key
IdentitiesOnly yes
IdentityAgent none
UserKnownHostsFile {folder}/known_hosts
""")
        self.daemon("/usr/sbin/sshd", "-D", "-e", "-f", folder / "sshd_config")
        wait_for(lambda: succeeds("ssh", "-F", self.ssh_config, "node", "true"), "sshd", 30)

    def start_slurm(self):
        folder = self.folder
        (folder / "munge.key").write_bytes(os.urandom(128))
        (folder / "munge.key").chmod(0o600)
        files = {"key-file": "key", "socket": "socket", "pid-file": "pid", "seed-file": "seed"}
        paths = [f"--{flag}={folder}/munge.{name}" for flag, name in files.items()]
        self.daemon("munged", "--foreground", "--force", *paths)
        wait_for((folder / "munge.socket").exists, "munged", 30)
        host = socket.gethostname().split(".")[0]
        (folder / "gres.conf").write_text("Name=gpu File=/dev/null\nName=gpu File=/dev/zero\n")
        (folder / "slurm.conf").write_text(f"""
ClusterName=test
SlurmctldHost={host}(127.0.0.1)
SlurmUser=root
AuthInfo=socket={folder}/munge.socket
StateSaveLocation={folder}/state
SlurmdSpoolDir={folder}/spool
SlurmctldPidFile={folder}/slurmctld.pid
SlurmdPidFile={folder}/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=sched_interval=1,sched_min_interval=0
SlurmdParameters=config_overrides
PreemptType=preempt/partition_prio
PreemptMode=CANCEL
MinJobAge=3600
GresTypes=gpu
NodeName=node NodeHostname={host} NodeAddr=127.0.0.1 CPUs=8 Gres=gpu:2
PartitionName=usual Nodes=node Default=YES
PartitionName=other Nodes=node
PartitionName=urgent Nodes=node PriorityTier=9
PartitionName=stalled Nodes=node State=DOWN
""")
        self.daemon("slurmctld", "-D")
        self.daemon("slurmd", "-D", "-N", "node")
        wait_for(lambda: succeeds("srun", "--immediate=5", "true"), "Slurm", 60)
