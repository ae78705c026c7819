"""Sums, scans and transforms of whole vectors."""

import numpy as np
import torch
from oracle import oracle

# The last spans several of the parts that a reference sums on their own.
LENGTHS = (1, 77, 140_001)


@oracle("layers/conditional_input")
def conditional_input(random):
    for n in LENGTHS:
        x, condition = random.normal(1, size=n), random.random(n) < 0.4
        sums = [x[condition].sum(), x[~condition].sum()]
        yield {"condition": condition, "x": x, "sums": sums, "n": n}


@oracle("layers/dynamic_quantize")
def dynamic_quantize(random):
    ties = np.array([0.5, 1.5, 2.5, -0.5, -3.5, -127])
    for x in (random.normal(size=1001), ties):
        scale = np.linalg.norm(x, np.inf) / 127
        yield {"x": x, "q": np.rint(x / scale), "scale": scale, "n": x.size}
    yield {"x": np.zeros(3), "q": np.zeros(3), "scale": 0, "n": 3}


@oracle("layers/nonzero")
def nonzero(random):
    for rows, cols, share in ((7, 13, 0.5), (3, 1, 0), (2, 5, 1)):
        x = random.normal(size=(rows, cols)) * (random.random((rows, cols)) < share)
        count = np.count_nonzero(x)
        coordinates = np.pad(np.nonzero(x), ((0, 0), (0, x.size - count)), constant_values=-1)
        yield {"x": x, "count": count, "coordinates": coordinates, "rows": rows, "cols": cols}


@oracle("scenarios/dot_product")
def dot_product(random):
    for n in LENGTHS:
        a, b = random.normal(1, size=(2, n))
        yield {"a": a, "b": b, "dot": a @ b, "n": n}


@oracle("scenarios/mse_loss")
def mse_loss(random):
    for n in LENGTHS:
        predicted, target = random.normal(size=(2, n))
        loss = torch.nn.functional.mse_loss(torch.tensor(predicted), torch.tensor(target))
        yield {"predicted": predicted, "target": target, "loss": loss, "n": n}


@oracle("scenarios/cross_entropy_loss")
def cross_entropy_loss(random):
    for n in LENGTHS:
        predicted, target = random.random((2, n))
        predicted[1::5] = 0
        loss = -torch.xlogy(torch.tensor(target), torch.tensor(predicted).clamp(min=1e-8)).sum()
        yield {"predicted": predicted, "target": target, "loss": loss, "n": n}


@oracle("scenarios/monte_carlo_int")
def monte_carlo_int(random):
    for n in LENGTHS:
        y = random.normal(1, size=n)
        yield {"y": y, "integral": 3.75 * y.mean(), "a": -1.5, "b": 2.25, "n": n}


@oracle("scenarios/simpson_int")
def simpson_int(random):
    """Simpson's rule is the trapezoid rule, extrapolated from two step sizes."""
    for panels in LENGTHS:
        y, step = random.normal(1, size=2 * panels + 1), 3.75 / (2 * panels)
        fine = torch.trapezoid(torch.tensor(y), dx=step)
        coarse = torch.trapezoid(torch.tensor(y[::2]), dx=2 * step)
        yield {"y": y, "integral": (4 * fine - coarse) / 3, "a": -1.5, "b": 2.25, "panels": panels}


@oracle("scenarios/prefix_sum")
def prefix_sum(random):
    for n in (1, 77, 9001):
        x = random.normal(size=n)
        yield {"x": x, "y": np.cumsum(x), "n": n}


@oracle("scenarios/matrix_vector_mul")
def matrix_vector_mul(random):
    for rows, cols in ((1, 1), (13, 7), (5, 1301)):
        a, x = random.normal(size=(rows, cols)), random.normal(size=cols)
        yield {"a": a, "x": x, "y": a @ x, "rows": rows, "cols": cols}


@oracle("scenarios/fft")
def fft(random):
    for n in (1, 8, 2048):
        x = random.normal(size=2 * n)
        yield {"x": x, "y": np.fft.fft(x.view(np.complex128)).view(np.float64), "n": n}
