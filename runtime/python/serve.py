"""The child that hone starts, with the user's file as its argument and a socket as descriptor 3.

Importing PyTorch takes seconds, and a CUDA context ends only with its process. So this one only
imports, and forks a session that answers requests until hone wants the device back.
"""

from __future__ import annotations

import json
import os
import signal
import socket
import sys
from pathlib import Path

import torch

from errors import MachineError, explain
from session import Message, Session

_MOST_BYTES = 128 << 10


def send(channel: socket.socket, reply: Message) -> None:
    channel.send(json.dumps(reply, ensure_ascii=False).encode(errors="replace"))


def serve_session(channel: socket.socket, path: Path) -> None:
    session = None
    while True:
        text, memories, _, _ = socket.recv_fds(channel, _MOST_BYTES, 2)
        if not text or (request := json.loads(text))["do"] == "end":
            return
        try:
            session = session or Session(path, request.get("device", "cpu"))
            reply = session.answer(request, memories)
        except (MachineError, MemoryError, torch.cuda.OutOfMemoryError) as error:
            reply = {"machine_error": explain(error)}
        except (Exception, SystemExit) as error:
            reply = {"error": explain(error)}
        for memory in memories:
            os.close(memory)
        send(channel, reply)


def main() -> None:
    path = Path(sys.argv.pop())
    # A user's module must not be taken for one of these.
    here = sys.path.pop(0)
    for name, module in list(sys.modules.items()):
        if name != __name__ and str(vars(module).get("__file__")).startswith(here):
            del sys.modules[name]
    channel = socket.socket(fileno=3)
    send(channel, {"version": str(torch.__version__)})
    while channel.recv(1, socket.MSG_PEEK):
        child = os.fork()
        if child == 0:
            serve_session(channel, path)
            os._exit(0)
        code = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        cause = f"Python died ({signal.strsignal(-code) if code < 0 else f'status {code}'})"
        send(channel, {"error": cause} if code else {"ended": True})


if __name__ == "__main__":
    main()
