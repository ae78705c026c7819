"""Tasks that mostly move data."""

import numpy as np
import torch
from oracle import oracle
from torch.nn import functional


def named(names, values):
    return dict(zip(names.split(), values, strict=True))


@oracle("layers/concatenation")
def concatenation(random):
    for sizes in [(5, 6, 4, 1), (3, 2, 7, 5)]:
        outer, a_length, b_length, inner = sizes
        a = random.normal(size=(outer, a_length, inner))
        b = random.normal(size=(outer, b_length, inner))
        y = np.concatenate([a, b], axis=1)
        yield named("a b y outer a_length b_length inner", (a, b, y, *sizes))


@oracle("layers/gather")
def gather(random):
    for rows, cols in [(3, 1), (13, 7)]:
        x = random.normal(size=(rows, cols))
        index = random.integers(cols, size=rows)
        y = np.take_along_axis(x, index[:, None], axis=1)[:, 0]
        yield named("x index y rows cols", (x, index, y, rows, cols))


@oracle("layers/grid_sample")
def grid_sample(random):
    for sizes in [(2, 3, 5, 7, 9, 4), (1, 2, 1, 3, 2, 5)]:
        x = random.normal(size=sizes[:4])
        grid = random.uniform(-1, 1, size=(sizes[0], *sizes[4:], 2))
        grid[0, 0, :2] = [[-1, 1], [1, -1]]
        y = functional.grid_sample(
            torch.tensor(x), torch.tensor(grid), padding_mode="border", align_corners=False
        ).numpy()
        names = "x grid y batch channels height width out_height out_width"
        yield named(names, (x, grid, y, *sizes))


@oracle("layers/one_hot")
def one_hot(random):
    for rows, depth in [(3, 1), (13, 7)]:
        index = random.integers(depth, size=rows)
        values = random.normal(size=2)
        y = values[functional.one_hot(torch.tensor(index), depth).numpy()]
        yield named("index values y rows depth", (index, values, y, rows, depth))


@oracle("layers/padding")
def padding(random):
    shape = (2, 3, 5, 7)
    for margins in [(1, 2, 3, 0), (-1, 2, 1, -3), (2, -3, -2, -1)]:
        top, bottom, left, right = margins
        x = random.normal(size=shape)
        y = functional.pad(torch.tensor(x), (left, right, top, bottom)).numpy()
        names = "x y batch channels height width top bottom left right"
        yield named(names, (x, y, *shape, *margins))


@oracle("layers/resize")
def resize(random):
    for sizes in [(2, 5, 3, 10, 6), (3, 7, 5, 3, 13)]:
        x = random.normal(size=sizes[:3])
        y = functional.interpolate(torch.tensor(x)[None], sizes[3:], mode="nearest")[0].numpy()
        yield named("x y planes height width out_height out_width", (x, y, *sizes))


@oracle("layers/reverse_sequence")
def reverse_sequence(random):
    for cols, lengths in [(1, [0, 1]), (7, [3, 0, 7, 1, 4])]:
        x = random.normal(size=(len(lengths), cols))
        y = [np.append(np.flip(row[:n]), row[n:]) for row, n in zip(x, lengths, strict=True)]
        yield named("x lengths y rows cols", (x, lengths, y, *x.shape))


@oracle("layers/scatter")
def scatter(random):
    for shape, picks in [((2, 3, 7, 5), 4), ((1, 2, 3, 4), 3)]:
        x = random.normal(size=shape)
        index = random.random(shape).argsort(axis=2)[:, :, :picks]
        updates = random.normal(size=index.shape)
        y = x.copy()
        np.put_along_axis(y, index, updates, axis=2)
        names = "x index updates y batch channels height width picks"
        yield named(names, (x, index, updates, y, *shape, picks))


@oracle("layers/shuffle")
def shuffle(random):
    for shape in [(2, 3, 5, 7), (3, 5, 1, 2)]:
        x = random.normal(size=shape)
        y = np.moveaxis(x, 1, -1).reshape(-1, shape[1])
        yield named("x y batch channels height width", (x, y, *shape))


@oracle("layers/slice")
def strided_slice(random):
    for top, left, row_step, col_step in [(0, 0, 1, 1), (2, 1, 2, 3)]:
        x = random.normal(size=(11, 17))
        y = x[top:-1:row_step, left:-2:col_step]
        names = "x y rows cols top left out_rows out_cols row_step col_step"
        yield named(names, (x, y, *x.shape, top, left, *y.shape, row_step, col_step))


@oracle("scenarios/reverse_array")
def reverse_array(random):
    for n in [1, 6, 37]:
        x = random.normal(size=n)
        yield named("x y n", (x, np.flip(x), n))


@oracle("scenarios/matrix_transpose")
def matrix_transpose(random):
    for shape in [(1, 5), (13, 7)]:
        a = random.normal(size=shape)
        yield named("a b rows cols", (a, a.T, *shape))


@oracle("scenarios/silu_and_mul")
def silu_and_mul(random):
    for rows, width in [(2, 1), (5, 13)]:
        x = 3 * random.normal(size=(rows, 2 * width))
        gates, values = torch.tensor(x).chunk(2, dim=1)
        y = (functional.silu(gates) * values).numpy()
        yield named("x y rows width", (x, y, rows, width))


@oracle("scenarios/rope")
def rope(random):
    for rows, width in [(3, 2), (37, 14)]:
        x = random.normal(size=(rows, width))
        frequencies = np.geomspace(1, 1e-4, width // 2, endpoint=False)
        turned = x.view(np.complex128) * np.exp(1j * np.outer(np.arange(rows), frequencies))
        yield named("x y rows width", (x, turned.view(np.float64), rows, width))


@oracle("scenarios/merge_attn_states")
def merge_attn_states(random):
    for shape, spread in [((3, 5, 7), 1), ((2, 3, 1), 1000)]:
        parts = random.normal(size=(2, *shape))
        sums = random.normal(0, spread, size=(2, *shape[:2])).astype(np.float32).astype(np.float64)
        y = np.einsum("pth,pthw->thw", torch.tensor(sums).softmax(dim=0).numpy(), parts)
        yield named(
            "a b a_lse b_lse y lse tokens heads width",
            (*parts, *sums, y, np.logaddexp(*sums), *shape),
        )
