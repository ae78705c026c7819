"""Runs a task's reference in f64, beside an answer that another library gave."""

import ctypes
import subprocess
import tempfile
import tomllib
from pathlib import Path

import numpy as np

ROOT = Path(__file__).resolve().parents[2]
ORACLES = {}

# A scalar of type `real` is a double here, like the arrays.
DTYPES = {
    "real": np.float64,
    "f64": np.float64,
    "f32": np.float32,
    "i8": np.int8,
    "u8": np.uint8,
    "i32": np.int32,
    "u32": np.uint32,
    "i64": np.int64,
    "u64": np.uint64,
    "bool": np.bool_,
}


def oracle(*tasks):
    """Marks a generator that takes a NumPy random generator and yields cases.

    A case maps each of the task's arguments to its value, which for an `out` array is the expected
    one. For an `inout` array NAME, the expected value stands under NAME_after.
    """

    def register(cases):
        ORACLES.update(dict.fromkeys(tasks, cases))
        return cases

    return register


def load_reference(folder):
    with tempfile.TemporaryDirectory() as scratch:
        library = Path(scratch, "reference.so")
        flags = ["-std=c++20", "-shared", "-fPIC", "-Dreal=double", f"-I{ROOT}/runtime"]
        forced = ["-include", "cstddef", "-include", "cstdint"]
        source = folder / "reference.cpp"
        subprocess.run(["g++", *flags, *forced, source, "-o", library], check=True)
        return ctypes.CDLL(str(library)).reference


def check_case(reference, arguments, case):
    parameters, arrays, comparisons = [], [], []
    for argument in arguments:
        name, dtype = argument["name"], DTYPES[argument["type"]]
        if "shape" not in argument:
            parameters.append(np.ctypeslib.as_ctypes_type(dtype)(case[name]))
            continue
        array = np.array(np.asarray(case[name]), dtype, order="C", ndmin=1)
        if argument["role"] == "out":
            comparisons.append((name, array, array.copy()))
            array.view(np.uint8).fill(0x5A)
        elif argument["role"] == "inout":
            comparisons.append((name, array, np.asarray(case[f"{name}_after"])))
        arrays.append(array)  # keeps the memory alive
        parameters.append(ctypes.c_void_p(array.ctypes.data))
    reference(*parameters)
    for name, got, wanted in comparisons:
        if got.dtype.kind != "f":
            np.testing.assert_array_equal(got, wanted, err_msg=name)
            continue
        error = 1000 * np.finfo(np.float64).eps if got.itemsize == 8 else np.finfo(got.dtype).eps
        scale = np.abs(wanted[np.isfinite(wanted)]).max(initial=0)
        np.testing.assert_allclose(got, wanted, rtol=error, atol=error * scale, err_msg=name)


def check_task(task):
    folder = ROOT / "tasks" / task
    arguments = tomllib.loads((folder / "task.toml").read_text())["args"]
    reference = load_reference(folder)
    cases = list(ORACLES[task](np.random.default_rng(0)))
    assert cases, "its oracle yields no case"
    for case in cases:
        check_case(reference, arguments, case)
