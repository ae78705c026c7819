"""Sums, softmaxes, norms and windows along the rows of a matrix, or down its columns."""

import numpy as np
import torch
from oracle import oracle
from torch.nn import functional


def matrices(random):
    # The references sum in parts of 128, which a row and a column here outgrow.
    for rows, cols in [(2, 1), (5, 301), (259, 10)]:
        x = torch.from_numpy(30 * random.standard_normal((rows, cols)))
        yield x, {"x": x, "rows": rows, "cols": cols}


def matrices_with_weights(random):
    for x, case in matrices(random):
        # Values that f32 holds, since batch_norm stores them so.
        weight, bias = torch.from_numpy(random.standard_normal((2, case["cols"]))).float().double()
        yield x, weight, bias, {**case, "weight": weight, "bias": bias}


@oracle("layers/cumulative")
def cumulative(random):
    for x, case in matrices(random):
        yield {**case, "y": x.cumsum(1)}


@oracle("layers/reduce")
def reduce(random):
    for x, case in matrices(random):
        yield {**case, "y": x.sum(1)}


@oracle("layers/plugin")
def l2_norm(random):
    for x, case in matrices(random):
        yield {**case, "y": torch.linalg.vector_norm(x, dim=1)}


@oracle("layers/softmax", "scenarios/softmax")
def softmax(random):
    for x, case in matrices(random):
        yield {**case, "y": x.softmax(1)}


@oracle("layers/ragged_softmax")
def ragged_softmax(random):
    for x, case in matrices(random):
        rows, cols = x.shape
        bounds = random.integers(0, cols + 1, rows)
        bounds[:2] = 0, cols
        beyond = torch.from_numpy(np.arange(cols) >= bounds[:, None])
        y = x.masked_fill(beyond, -np.inf).softmax(1).masked_fill(beyond, 0)
        yield {**case, "bounds": bounds, "y": y}


@oracle("layers/normalization", "scenarios/layer_norm")
def layer_norm(random):
    for x, weight, bias, case in matrices_with_weights(random):
        yield {**case, "y": functional.layer_norm(x, weight.shape, weight, bias, eps=1e-5)}


@oracle("scenarios/rms_norm")
def rms_norm(random):
    for x, weight, bias, case in matrices_with_weights(random):
        yield {**case, "y": functional.rms_norm(x, weight.shape, weight, eps=1e-5) + bias}


@oracle("scenarios/batch_norm")
def batch_norm(random):
    for x, weight, bias, case in matrices_with_weights(random):
        y = functional.batch_norm(x, None, None, weight, bias, training=True, eps=1e-5)
        yield {**case, "y": y}


@oracle("layers/lrn")
def lrn(random):
    for x, case in matrices(random):
        y = functional.local_response_norm(x[:, :, None], 5, alpha=1e-4, beta=0.75, k=1)
        yield {**case, "y": y[:, :, 0]}


@oracle("layers/pooling")
def pooling(random):
    for x, case in matrices(random):
        window = min(case["cols"], 7 if case["cols"] > 10 else 4)
        yield {**case, "window": window, "y": functional.max_pool1d(x, window)}
