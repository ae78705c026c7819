"""Times eager PyTorch as hone times a kernel: the median of 5 to 60 calls that fit in 0.1 s."""

from __future__ import annotations

import contextlib
import statistics
import time
from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor
from torch.profiler import ProfilerActivity, profile

from place import Place, turn_tf32_off
from source import Source, Values, placed

Call = Callable[[], Any]

_WARM_UPS = 3
_FILLER_IN_CACHES = 4
_SPIN_KERNEL = "spin_kernel"  # what torch.cuda._sleep launches
_CYCLES_PER_SECOND = 2e9
_LONGEST_SPIN_SECONDS = 0.05


def time_eager(source: Source, values: Values, device: str, timer: str) -> tuple[float, str]:
    """Microseconds, and how they were taken. `timer` is what hone times kernels with."""
    place = Place(device)
    inputs = placed(values, place)
    forward = source.bind(inputs, place)
    turn_tf32_off()
    with contextlib.ExitStack() as stack:
        try:
            forward()
        except (RuntimeError, AssertionError):
            # It names a device of its own. Redirecting every call costs time, so it comes last.
            stack.enter_context(place.entered())
        if device == "cpu":
            return _by_wall_clock(forward, lambda: _refill(inputs, values), _no_wait), "wall clock"
        return _time_on_gpu(forward, timer)


def _refill(inputs: Values, values: Values) -> None:
    for name, value in values.items():
        if isinstance(value, Tensor):
            inputs[name].copy_(value)


def _no_wait() -> None:
    pass


def _calls_for(microseconds: float) -> int:
    return int(min(max(1e5 / microseconds, 5), 60))


def _by_wall_clock(forward: Call, prepare: Call, wait: Call) -> float:
    def once() -> float:
        prepare()
        wait()
        start = time.perf_counter()
        forward()
        wait()
        return (time.perf_counter() - start) * 1e6

    estimate = min(once() for _ in range(_WARM_UPS))
    return statistics.median(once() for _ in range(_calls_for(estimate)))


def _time_on_gpu(forward: Call, timer: str) -> tuple[float, str]:
    l2_bytes = torch.cuda.get_device_properties(0).L2_cache_size
    filler = torch.zeros(_FILLER_IN_CACHES * l2_bytes // 4, dtype=torch.float32, device="cuda")
    wall_us = _by_wall_clock(forward, filler.sum, torch.cuda.synchronize)
    if timer == "wall clock":
        return wall_us, "wall clock, with a cold L2"
    cycles = int(min(1e-3 + 3e-6 * wall_us, _LONGEST_SPIN_SECONDS) * _CYCLES_PER_SECOND)

    def prepare() -> None:
        filler.sum()
        # The GPU waits while Python enqueues, so that launches follow each other as in a graph.
        torch.cuda._sleep(cycles)

    calls = _calls_for(wall_us)
    manner = "with a cold L2 and its launches queued ahead, so without Python's overhead"
    if timer != "events" and (spans := _by_cupti(forward, prepare, calls)):
        return statistics.median(spans), f"CUPTI through torch.profiler, {manner}"
    spans = [_by_events(forward, prepare) for _ in range(calls)]
    return statistics.median(spans), f"CUDA events, which add about 2 us, {manner}"


def _by_cupti(forward: Call, prepare: Call, calls: int) -> list[float]:
    """Empty if the profiler does not work here."""
    try:
        with profile(activities=[ProfilerActivity.CUDA]) as profiler:
            for _ in range(calls):
                prepare()
                forward()
                torch.cuda._sleep(1)
                torch.cuda.synchronize()
    except RuntimeError:
        return []
    operations = sorted(
        (event.time_range.start, event.time_range.end, event.name)
        for event in profiler.events() or []
        if event.device_type == torch.autograd.DeviceType.CUDA
    )
    spins = [i for i, (_, _, name) in enumerate(operations) if _SPIN_KERNEL in name]
    if len(spins) != 2 * calls:
        return []
    between = (operations[first + 1 : last] for first, last in zip(spins[::2], spins[1::2]))
    return [max(end for _, end, _ in call) - call[0][0] for call in between if call]


def _by_events(forward: Call, prepare: Call) -> float:
    start, end = torch.cuda.Event(enable_timing=True), torch.cuda.Event(enable_timing=True)
    prepare()
    start.record()
    forward()
    end.record()
    torch.cuda.synchronize()
    return float(start.elapsed_time(end)) * 1e3
