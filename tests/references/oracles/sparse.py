"""The sparse products, against the dense product of the matrix that was compressed."""

from functools import partial

import numpy as np
from oracle import oracle


def matrices(rng):
    for rows, cols, share in [(1, 1, 1), (37, 13, 0.1), (70, 45, 0.6)]:
        a = rng.normal(size=(rows, cols)) * (rng.random((rows, cols)) < share)
        if rows > 1:
            a[[0, 5, -1]] = 0
            a[:, [2, -1]] = 0
        yield a


def coo(a):
    row_of, col_of = np.nonzero(a)
    return {"values": a[row_of, col_of], "row_of": row_of, "col_of": col_of}


def csr(a):
    return {**coo(a), "row_starts": np.cumsum([0, *np.count_nonzero(a, axis=1)])}


def csc(a):
    turned = csr(a.T)
    return {
        "values": turned["values"],
        "row_of": turned["col_of"],
        "col_starts": turned["row_starts"],
    }


def ell(a):
    width = np.count_nonzero(a, axis=1).max()
    col_of = np.argsort(a == 0, axis=1, kind="stable")[:, :width]
    values = np.take_along_axis(a, col_of, axis=1)
    padding = values == 0
    values[padding], col_of[padding] = 99, -1
    return {"values": values, "col_of": col_of, "width": width}


def sizes(a):
    return {"rows": a.shape[0], "cols": a.shape[1], "nnz": np.count_nonzero(a)}


def times_vector(store, rng):
    for a in matrices(rng):
        x = rng.normal(size=a.shape[1])
        yield {**store(a), **sizes(a), "x": x, "y": a @ x}


def times_matrix(store, rng):
    for a, n in zip(matrices(rng), [3, 1, 11], strict=True):
        b = rng.normal(size=(a.shape[1], n))
        yield {**store(a), **sizes(a), "n": n, "b": b, "c": a @ b}


for store in (csr, csc, coo, ell):
    oracle(f"scenarios/spmv_{store.__name__}")(partial(times_vector, store))
    oracle(f"scenarios/spmm_{store.__name__}")(partial(times_matrix, store))
