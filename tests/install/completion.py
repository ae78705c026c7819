"""Presses Tab in real shells, which load the scripts that are installed under the prefix given."""

import os
import pty
import select
import signal
import sys
import tempfile
import time
import unittest
from pathlib import Path

SHARE = Path(sys.argv.pop(1)).resolve() / "share"
# What is typed after `hone`, and the arguments that the command then gets.
CASES = {
    "opt\t": ["optimize"],
    "--vers\t": ["--version"],
    "optimize --max-ca\t": ["optimize", "--max-calls"],
    "optimize --strategy ev\t": ["optimize", "--strategy", "evolve"],
    "optimize --strategy=ev\t": ["optimize", "--strategy=evolve"],
    "optimize science/tr\t": ["optimize", "science/transpose"],
    "optimize --model a:b cpu/sm\t": ["optimize", "--model", "a:b", "cpu/small_matmul"],
    "optimize --json cpu/sm\t": ["optimize", "--json", "cpu/small_matmul"],
    "optimize --width my_k\t": ["optimize", "--width", "my_k"],
    "optimize --from my_k\t": ["optimize", "--from", "my_kernel file.cu"],
    "check own_t\t": ["check", "own_task"],
    "check own_task a.cu my_k\t": ["check", "own_task", "a.cu", "my_kernel file.cu"],
    "bench cpu science/nb\t": ["bench", "cpu", "science/nbody"],
    "export run --as gp\t": ["export", "run", "--as", "gpumode"],
    "export science/tr\t": ["export", "science/transpose"],
    "doctor --max-ca\t": ["doctor", "--max-ca"],
    "completion fi\t": ["completion", "fish"],
}
# It stands in for hone, to show what the shell made of the line.
RECORDER = '#!/bin/sh\nprintf "%s\\n" "$@" > "$HOME/draft" && mv "$HOME/draft" "$HOME/arguments"\n'


class Completion(unittest.TestCase):
    def check(self, shell, setup):
        with tempfile.TemporaryDirectory() as name:
            home = Path(name)
            (home / "own_task").mkdir()
            (home / "my_kernel file.cu").touch()
            (home / "bin").mkdir()
            (home / "bin/hone").write_text(RECORDER)
            (home / "bin/hone").chmod(0o755)
            # Or fish starts to read all manual pages, in the background.
            (home / ".local/share/fish/generated_completions").mkdir(parents=True)
            environment = {
                "HOME": name,
                "PATH": f"{home}/bin:{os.environ['PATH']}",
                "TERM": "vt100",
                "XDG_DATA_DIRS": str(SHARE),
            }
            child, terminal = pty.fork()
            if child == 0:
                os.chdir(home)
                os.execvpe(shell[0], shell, environment)
            try:
                self.enter(terminal, home, f"{setup}; hone ready")
                for typed, expected in CASES.items():
                    with self.subTest(typed):
                        got, screen = self.enter(terminal, home, "hone " + typed)
                        # Shells differ in whether a folder keeps its "/", and a flag its "=".
                        self.assertEqual([word.rstrip("/=") for word in got], expected, screen)
            finally:
                os.kill(child, signal.SIGKILL)
                os.waitpid(child, 0)
                os.close(terminal)

    def enter(self, terminal, home, line):
        record = home / "arguments"
        record.unlink(missing_ok=True)
        os.write(terminal, line.encode() + b"\n")
        screen = b""
        deadline = time.monotonic() + 60
        while time.monotonic() < deadline:
            if select.select([terminal], [], [], 0.1)[0]:
                screen += os.read(terminal, 65536)
            elif record.exists():
                return record.read_text().splitlines(), screen
        self.fail(f"the line was not run: {screen}")

    def test_bash_with_its_completion_package(self):
        self.check(["bash", "--norc"], "source /usr/share/bash-completion/bash_completion")

    def test_bash_alone(self):
        self.check(["bash", "--norc"], f"source '{SHARE}/bash-completion/completions/hone'")

    def test_zsh_from_its_fpath(self):
        self.check(["zsh", "-f"], f"fpath+=('{SHARE}'/zsh/*); autoload compinit; compinit -u")

    def test_zsh_from_source(self):
        self.check(["zsh", "-f"], f"autoload compinit; compinit -u; source '{SHARE}'/zsh/*/_hone")

    def test_fish(self):
        self.check(["fish"], "set fish_autosuggestion_enabled 0")


unittest.main()
