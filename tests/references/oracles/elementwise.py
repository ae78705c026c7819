"""Tasks that treat each element alone."""

import itertools

import numpy as np
import torch
from oracle import oracle
from torch.nn import functional

LENGTHS = (1, 37, 1001)
SHAPES = ((1, 1), (5, 7), (33, 12))


def by_torch(operator, *arrays):
    return operator(*map(torch.from_numpy, arrays)).numpy()


def on_vectors(operator, **scalars):
    def cases(rng):
        for n in LENGTHS:
            x = 3 * rng.normal(size=n)
            yield dict(x=x, y=by_torch(operator, x), n=n, **scalars)

    return cases


def on_matrices(operator, **scalars):
    def cases(rng):
        for rows, cols in SHAPES:
            x = 3 * rng.normal(size=(rows, cols))
            yield dict(x=x, y=by_torch(operator, x), rows=rows, cols=cols, **scalars)

    return cases


oracle("layers/activation", "scenarios/relu")(on_vectors(torch.relu))
oracle("layers/cast")(on_vectors(lambda x: x.to(torch.int32)))
oracle("layers/identity")(on_vectors(torch.clone))
oracle("layers/squeeze")(on_vectors(lambda x: x.reshape(-1, 1).squeeze(1)))
oracle("layers/unary")(on_vectors(torch.exp))
oracle("scenarios/elu")(on_vectors(lambda x: functional.elu(x, 0.75), alpha=0.75))
oracle("scenarios/gelu")(on_vectors(functional.gelu))
oracle("scenarios/leaky_relu")(on_vectors(lambda x: functional.leaky_relu(x, 0.125), slope=0.125))
oracle("scenarios/row_tanh")(on_vectors(torch.tanh))
oracle("scenarios/selu")(on_vectors(functional.selu))
oracle("scenarios/sigmoid")(on_vectors(torch.sigmoid))

oracle("layers/loop_iterator", "layers/loop_output")(on_matrices(lambda x: torch.stack(list(x))))
oracle("layers/plugin_v2")(on_matrices(torch.square))
oracle("layers/plugin_v3")(on_matrices(lambda x: x.pow(3)))
oracle("layers/unsqueeze")(on_matrices(lambda x: x.unsqueeze(1)))
oracle("scenarios/matrix_copy")(on_matrices(torch.clone))
oracle("scenarios/matrix_scalar_mul")(on_matrices(lambda x: x.mul(-1.75), factor=-1.75))


@oracle("layers/assertion")
def assertion(rng):
    for n, false_ones in itertools.product(LENGTHS, (0, 1)):
        conditions = rng.permutation(n) >= false_ones
        yield dict(conditions=conditions, failed=not conditions.all(), n=n)


@oracle("layers/condition")
def condition(rng):
    for n, holds in itertools.product(LENGTHS, (False, True)):
        a, b = rng.normal(size=(2, n))
        yield dict(condition=holds, if_true=a, if_false=b, y=np.where(holds, a, b), n=n)


@oracle("layers/conditional_output")
def conditional_output(rng):
    for n in LENGTHS:
        holds = rng.random(n) < 0.5
        a, b = rng.normal(size=(2, n))
        yield dict(condition=holds, if_true=a, if_false=b, y=np.where(holds, a, b), n=n)


@oracle("layers/constant")
def constant(rng):
    for n in LENGTHS:
        value = rng.normal()
        yield dict(y=np.full(n, value), n=n, value=value)


@oracle("layers/dequantize")
def dequantize(rng):
    for n, zero_point in zip(LENGTHS, (0, -128, 127), strict=True):
        x = rng.integers(-128, 128, n)
        yield dict(x=x, y=np.subtract(x, zero_point) * 0.3, n=n, zero_point=zero_point, scale=0.3)


@oracle("layers/elementwise")
def elementwise(rng):
    names = ("a_has_rows", "a_has_cols", "b_has_rows", "b_has_cols")
    for shape, has in itertools.product(SHAPES, itertools.product((0, 1), repeat=4)):
        a, b = (rng.normal(size=np.where(axes, shape, 1)) for axes in (has[:2], has[2:]))
        case = dict(a=a, b=b, y=np.broadcast_to(a + b, shape), rows=shape[0], cols=shape[1])
        yield case | dict(zip(names, has, strict=True))


@oracle("layers/fill")
def fill(rng):
    for n in LENGTHS:
        alpha, beta = rng.normal(size=2)
        y = np.linspace(alpha, alpha + n * beta, n, endpoint=False)
        yield dict(y=y, n=n, alpha=alpha, beta=beta)


@oracle("layers/loop_recurrence")
def loop_recurrence(rng):
    for n, trips in zip(LENGTHS, (1, 0, 13), strict=True):
        initial, delta = rng.integers(-1000, 1001, (2, n))
        y = np.sum([initial, *[delta] * trips], axis=0)
        yield dict(initial=initial, delta=delta, y=y, n=n, trips=trips)


@oracle("layers/loop_trip_limit")
def loop_trip_limit(_):
    for n, trips in zip(LENGTHS, (1, 0, 13), strict=True):
        yield dict(counts=np.ones((trips, n), int).sum(axis=0), n=n, trips=trips)


@oracle("layers/parametric_relu")
def parametric_relu(rng):
    for rows, cols in SHAPES:
        x, slopes = rng.normal(size=(rows, cols)), rng.normal(size=cols)
        yield dict(
            x=x, slopes=slopes, y=by_torch(functional.prelu, x, slopes), rows=rows, cols=cols
        )


@oracle("layers/quantize")
def quantize(rng):
    scale = 1 / 32
    for rows, cols in SHAPES:
        # Quarters of a step: some are ties, and some lie beyond the ends.
        x = rng.integers(-700, 700, (rows, cols)) * scale / 4
        y = torch.fake_quantize_per_tensor_affine(torch.from_numpy(x), scale, 0, -128, 127)
        yield dict(x=x, y=y.numpy(), rows=rows, cols=cols, scale=scale)


@oracle("layers/scale")
def scale(rng):
    for (rows, cols), mode in itertools.product(SHAPES, range(3)):
        x = rng.uniform(0, 4, (rows, cols))
        a, b, p = rng.uniform(0.5, 2, (3, *[(1,), (cols,), (rows, cols)][mode]))
        y = np.power(x * a + b, p)
        yield dict(x=x, scale=a, shift=b, power=p, y=y, rows=rows, cols=cols, mode=mode)


@oracle("layers/select")
def select(rng):
    for n in LENGTHS:
        holds = rng.integers(-1, 2, n)
        x, y = rng.normal(size=(2, n))
        yield dict(condition=holds, x=x, y=y, out=np.where(holds, x, y), n=n)


@oracle("layers/shape")
def shape(rng):
    for rank in (1, 4, 6):
        extents = rng.permutation(6) + 1
        case = dict(dims=np.empty(extents[:rank]).shape, rank=rank)
        yield case | {f"d{axis}": extent for axis, extent in enumerate(extents)}


@oracle("scenarios/hinge_loss")
def hinge_loss(rng):
    for n in LENGTHS:
        predictions, targets = 2 * rng.normal(size=n), rng.integers(-1, 3, n)
        losses = by_torch(
            lambda x, t: functional.margin_ranking_loss(x, 0 * x, t, margin=1, reduction="none"),
            predictions,
            np.where(targets == 1, 1.0, -1.0),
        )
        yield dict(predictions=predictions, targets=targets, losses=losses, n=n)


@oracle("scenarios/swiglu")
def swiglu(rng):
    for n, beta in zip(LENGTHS, (1, 0.5, 1.75), strict=True):
        gate, value = 3 * rng.normal(size=(2, n))
        y = by_torch(functional.silu, beta * gate) / beta * value
        yield dict(gate=gate, value=value, y=y, n=n, beta=beta)


@oracle("scenarios/vector_add")
def vector_add(rng):
    for n in LENGTHS:
        a, b = rng.normal(size=(2, n))
        yield dict(a=a, b=b, c=np.add(a, b), n=n)
