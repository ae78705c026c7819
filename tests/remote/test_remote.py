"""hone as a user runs it with --on, on the CPU target. The model is scripted."""

import contextlib
import json
import os
import shutil
import signal
import sqlite3
import struct
import subprocess
import tempfile
import unittest
from pathlib import Path

from servers import Servers, jobs, output_of, wait_for

HERE = Path(__file__).resolve().parent
DATA = HERE.parent / "data"
HONE = HERE.parents[1] / "build" / "hone"
SLEEPY = DATA / "sleepy"
START = SLEEPY / "kernel.cpp"
LIVE = "pending,configuring,running,suspended,completing"
SSH = []


def setUpModule():
    folder = tempfile.TemporaryDirectory()
    unittest.addModuleCleanup(folder.cleanup)
    os.environ["XDG_CACHE_HOME"] = str(HONE.parent / "test-cache")
    for name in [name for name in os.environ if name.endswith("_API_KEY")]:
        del os.environ[name]
    # A test that a shell runs in the background starts with Ctrl-C ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    servers = Servers(Path(folder.name))
    unittest.addModuleCleanup(servers.stop)
    servers.start()
    SSH.extend([f"--ssh-arg=-F{servers.ssh_config}", "--remote-hone", HONE])


class Case(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.run_folder = self.folder / "run"
        self.earlier_jobs = len(jobs())

    def tearDown(self):
        wait_for(lambda: not jobs(states=LIVE), "end of all jobs", 20)

    def hone(self, *words, status=0, **variables):
        ran = subprocess.run(
            [HONE, *words], capture_output=True, text=True, timeout=240, env=os.environ | variables
        )
        self.assertEqual(ran.returncode, status, ran.stderr + ran.stdout)
        return ran

    def search(self, *flags, calls=2, **variables):
        """In the background. It waits for its model until `answer` is called."""
        words = [HONE, "optimize", SLEEPY, "--out", self.run_folder, "--json", *flags]
        words += ["--model", f"command:{HERE}/model.sh {self.folder}", "--max-calls", str(calls)]
        with open(self.folder / "out", "w") as out, open(self.folder / "log", "w") as log:
            self.process = subprocess.Popen(
                words, stdout=out, stderr=log, env=os.environ | variables
            )
        self.addCleanup(self.process.wait)
        self.addCleanup(self.process.kill)

    def log(self):
        return (self.folder / "log").read_text()

    def await_log(self, text, count=1):
        wait_for(lambda: self.log().count(text) >= count or self.process.poll(), f"`{text}`")
        self.assertGreaterEqual(self.log().count(text), count, self.log())

    def answer(self):
        (self.folder / "go").touch()

    def rows(self, query):
        with contextlib.closing(sqlite3.connect(self.run_folder / "run.db", timeout=30)) as store:
            return store.execute(query).fetchall()

    def await_judging(self):
        self.await_log("asking")
        self.answer()
        unjudged = "SELECT id FROM candidates WHERE id NOT IN (SELECT candidate FROM verdicts)"
        wait_for(lambda: self.rows(unjudged), "kernel to judge")

    def assert_nothing_lost(self, calls=2):
        self.assertEqual(self.process.wait(200), 0, self.log())
        result = json.loads((self.folder / "out").read_text())
        self.assertTrue(result["faster"], result)
        self.assertEqual(self.rows("SELECT verdict FROM verdicts"), [("pass",)] * (calls + 1))
        self.assertEqual(len((self.folder / "calls").read_text().split()), calls)


class Ssh(Case):
    def test_gives_the_verdicts_that_this_machine_gives(self):
        (self.folder / "broken.cpp").write_bytes(b"// \xe9\nnot C++")
        (self.folder / "wrong.cpp").write_text(START.read_text().replace("n - 1 - i", "i"))
        words = ["check", SLEEPY, START, self.folder / "broken.cpp", self.folder / "wrong.cpp"]
        words += ["--json", "--seed", "1"]

        def verdicts(*flags):
            lines = self.hone(*words, *flags, status=1).stdout.splitlines()
            keys = ("verdict", "reason", "device", "checked", "not_checked", "notes")
            return [[json.loads(line)[key] for key in keys] for line in lines]

        there = verdicts("--on", "ssh:node", *SSH)
        self.assertEqual([verdict[0] for verdict in there], ["pass", "build_error", "wrong"])
        self.assertEqual(there, verdicts())

    def test_profiles_with_the_users_data(self):
        task = shutil.copytree(SLEEPY, self.folder / "task")
        header = b"{'descr': '<f4', 'fortran_order': False, 'shape': (99999,), }".ljust(117) + b"\n"
        values = struct.pack("<99999f", *range(99999))
        (task / "x.npy").write_bytes(b"\x93NUMPY\x01\x00v\x00" + header + values)
        toml = (task / "task.toml").read_text().replace("5000", "99999")
        (task / "task.toml").write_text(toml.replace("n = 4096", 'n = 99999, x = "x.npy"'))
        ran = self.hone("profile", task, START, "--json", "--on", "ssh:node", *SSH)
        self.assertGreater(json.loads(ran.stdout)["cases"][0]["us"], 3000)

    def test_carries_a_whole_program(self):
        code = shutil.copytree(DATA / "diffusion", self.folder / "code")
        task = self.folder / "task"
        commands = ["--build", "make", "--run", "./diffuse 1000", "--function", "step"]
        self.hone("init", task, "--project", code / "app", *commands)
        # The other side sees neither the program nor our temporary files.
        program = self.folder / "hone"
        hidden = f"mount -t tmpfs none {self.folder} && exec {HONE} executor"
        program.write_text(f"#!/bin/sh\nexec unshare --mount sh -c '{hidden}'\n")
        program.chmod(0o755)
        flags = ["--json", "--on", "ssh:node", SSH[0], "--remote-hone", program]
        ran = self.hone("check", task, task / "regions.cpp", *flags, TMPDIR=str(self.folder))
        self.assertEqual(json.loads(ran.stdout)["verdict"], "pass")

    def test_survives_a_killed_executor(self):
        program = self.folder / "it's hone"
        program.write_text(f'#!/bin/sh\necho Welcome\necho $$ >"$0.pid"\nexec {HONE} "$@"\n')
        program.chmod(0o755)
        self.search("--on", "ssh:node", "--on", "ssh:closed", SSH[0], "--remote-hone", program)
        self.await_judging()
        os.kill(int(Path(f"{program}.pid").read_text()), signal.SIGKILL)
        self.assert_nothing_lost()
        self.assertIn("(ssh:node) is lost", self.log())
        self.assertIn("(ssh:closed) is given up", self.log())

    def test_refuses_another_version(self):
        version = self.hone("--version").stdout.split()[1].encode()
        other = b"9" * len(version)
        program = self.folder / "hone"
        program.write_bytes(HONE.read_bytes().replace(version + b" (", other + b" ("))
        program.chmod(0o755)
        flags = ["--on", "ssh:node", SSH[0], "--remote-hone", program]
        error = self.hone("check", SLEEPY, START, *flags, status=3).stderr
        self.assertRegex(error, f"there is {other.decode()} .* this one is {version.decode()}")


class Slurm(Case):
    def test_keeps_its_jobs_and_gives_them_no_key(self):
        program = self.folder / "hone"
        program.write_text(f'#!/bin/sh\nenv >"$0.$SLURM_JOB_ID"\nexec {HONE} "$@"\n')
        program.chmod(0o755)
        flags = ["--on", "slurm", "--gpus", "2", "--partition", "other", "--account", "physics"]
        flags += ["--time", "20", "--gres", "gpu:1", "--remote-hone", program]
        flags += ["--pass-env", "TOKEN"]
        self.search(*flags, calls=6, OPENAI_API_KEY="made-up", TOKEN="made-up", MODULE="loaded")
        self.await_log("is ready", 2)
        self.assertEqual(jobs("%P %a %l", "running"), ["other physics 20:00"] * 2)
        self.answer()
        self.assert_nothing_lost(6)
        self.assertEqual(len(jobs()) - self.earlier_jobs, 2)
        seen = sorted(path.read_text() for path in self.folder.glob("hone.*"))
        self.assertEqual(["MODULE=loaded" in text for text in seen], [True, True])
        self.assertNotIn("made-up", "".join(seen))
        for gpu in (0, 1):
            self.assertIn(f"CUDA_VISIBLE_DEVICES={gpu}\n", "".join(seen))

    def test_survives_cancelling_and_preemption(self):
        self.search("--on", "slurm", "--workers", "2", calls=3)
        self.await_log("is ready", 2)
        self.await_judging()
        output_of("scancel", *jobs(states="running"))
        self.await_log("confirming")
        output_of("srun", "--partition=urgent", "--cpus-per-task=8", "true")
        self.assert_nothing_lost(3)
        self.assertIn("PREEMPTED", jobs("%T"))
        self.assertEqual(self.log().count("): confirming best.cpp: block 1 of"), 2, self.log())

    def test_survives_the_time_limit(self):
        self.search("--on", "slurm", "--time", "10")
        self.await_log("asking")
        (job,) = jobs(states="running")
        output_of("scontrol", "update", f"JobId={job}", "EndTime=now+1")
        self.await_log("is lost")
        self.answer()
        self.assert_nothing_lost()
        self.assertIn(f"{job} TIMEOUT", jobs("%i %T"))

    def test_leaves_no_job_when_it_is_ended(self):
        for place in (["slurm"], ["slurm:node", *SSH]):
            for number in (signal.SIGINT, signal.SIGKILL):
                with self.subTest(place=place[0], signal=number):
                    self.run_folder = self.folder / f"{place[0]}-{number}"
                    # The node has room for two.
                    self.search("--workers", "3", "--on", *place)
                    self.await_log("is ready", 2)
                    wait_for(lambda: jobs(states="pending"), "waiting job")
                    self.process.send_signal(number)
                    self.process.wait(5)
                    self.tearDown()

    def test_leaves_no_job_that_never_started(self):
        for place in (["slurm"], ["slurm:node", *SSH]):
            self.search("--partition", "stalled", "--on", *place)
            wait_for(lambda: jobs(states="pending"), "waiting job")
            self.process.send_signal(signal.SIGINT)
            self.tearDown()

    def test_resumes_where_it_was_told(self):
        flags = ["--model", "inbox", "--max-calls", "1", "--on", "slurm:node", *SSH]
        # This side has neither Slurm nor a compiler.
        (self.folder / "ssh").symlink_to(shutil.which("ssh"))
        laptop = {"PATH": str(self.folder)}
        self.hone("optimize", SLEEPY, "--out", self.run_folder, *flags, status=4, **laptop)
        reply = START.read_text().replace("3000;", "2000;  // tune: 0, 1000, 2000")
        (self.run_folder / "inbox/1.reply.md").write_text(f"```cpp\n{reply}```\n")
        flags = ["--json", "--partition", "other"]
        ran = self.hone("optimize", "--resume", self.run_folder, *flags, **laptop)
        self.assertEqual(json.loads(ran.stdout)["search"]["settings_tried"], 3)
        self.assertIn("kNap = 0;", (self.run_folder / "best.cpp").read_text())
        newest = max(jobs(), key=int)
        self.assertIn(f"{newest} other", jobs("%i %P"))


class Mistakes(Case):
    def test_each_is_named_and_no_run_is_made(self):
        program = self.folder / "hone"
        program.write_text("#!/bin/sh\nexec cat\n")
        program.chmod(0o755)
        hangs = ["--remote-hone", program, "--worker-silence", "3"]
        for flags, status, message in [
            (["--on", "pbs"], 2, "--on takes local, ssh:HOST"),
            (["--on", "ssh:"], 2, "--on takes local, ssh:HOST"),
            (["--on", "ssh:-v"], 2, "is not a host"),
            (["--partition", "other"], 2, "--partition needs --on slurm"),
            (["--on", "slurm", "--workers", "0"], 2, "--workers"),
            (["--on", "slurm", "--partition", "absent"], 3, "nvalid partition"),
            (["--on", "slurm:node", *SSH, "--partition", "absent"], 3, "nvalid partition"),
            (["--on", "ssh:closed", *SSH], 3, "Connection refused"),
            (["--on", "ssh:node", SSH[0], "--remote-hone", "/absent"], 3, "--remote-hone"),
            (["--on", "ssh:node", SSH[0], *hangs], 3, "silent for 3 s"),
            (["--on", "command:exit 7;"], 3, "status 7"),
        ]:
            with self.subTest(flags=flags):
                ran = self.hone(
                    "optimize",
                    SLEEPY,
                    "--out",
                    self.run_folder,
                    "--model",
                    "inbox",
                    *flags,
                    status=status,
                )
                self.assertIn(message, ran.stderr)
                self.assertFalse(self.run_folder.exists())

    def test_a_hidden_gpu_is_not_used(self):
        task = HERE.parents[1] / "tasks/science/transpose"
        words = ["check", task, task / "kernel.cu", "--on", "local"]
        error = self.hone(*words, status=3, CUDA_VISIBLE_DEVICES="").stderr
        self.assertRegex(error, "given up: .*(no (usable )?GPU|without the CUDA toolkit)")


class WithoutLocks(Case):
    def test_one_node_at_a_time_writes_the_run(self):
        library = self.folder / "no_locks.so"
        output_of("gcc", "-shared", "-fPIC", HERE / "no_locks.c", "-o", library)
        mount = {"LD_PRELOAD": str(library), "NO_LOCKS_UNDER": str(self.run_folder)}
        resume = ["optimize", "--resume", self.run_folder, "--json"]
        self.search(NODE_NAME="first", **mount)
        self.await_log("asking")
        error = self.hone(*resume, status=2, NODE_NAME="second", **mount).stderr
        self.assertIn(f"another hone is working in {self.run_folder}, on first", error)

        # A node that hangs loses the run, and stops when it wakes.
        self.process.send_signal(signal.SIGSTOP)
        (self.run_folder / "run.db.lock").mkdir(exist_ok=True)
        self.answer()
        ran = self.hone(*resume, NODE_NAME="second", **mount)
        self.assertTrue(json.loads(ran.stdout)["faster"])
        written = (self.run_folder / "run.db").read_bytes()
        self.process.send_signal(signal.SIGCONT)
        self.assertNotEqual(self.process.wait(20), 0)
        self.assertIn("another hone has taken it over", self.log())
        self.assertTrue((self.run_folder / "run.db").read_bytes() == written)
        self.assertEqual(self.rows("PRAGMA integrity_check"), [("ok",)])
