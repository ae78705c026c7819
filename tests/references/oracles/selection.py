"""Sorting, selection, and attention under a mask."""

import numpy as np
import torch
from oracle import oracle


def iou_matrix(corners):
    low = np.minimum(corners[:, :2], corners[:, 2:])
    high = np.maximum(corners[:, :2], corners[:, 2:])
    sides = np.minimum(high[:, None], high) - np.maximum(low[:, None], low)
    both = sides.clip(min=0).prod(axis=2)
    areas = both.diagonal()
    return both / (areas[:, None] + areas - both)


def survivors(corners, scores, score_threshold, iou_threshold):
    """The one set in which a box stays exactly if no earlier one that stays overlaps it."""
    order = np.argsort(-scores, kind="stable")[: np.sum(scores >= score_threshold)]
    suppresses = np.triu(iou_matrix(corners[order]) > iou_threshold, 1)
    stays = np.ones(len(order), bool)
    for _ in order:
        stays = ~suppresses[stays].any(axis=0)
    return order[stays]


@oracle("layers/nms")
def nms(rng):
    for images, boxes, k, least, iou in (
        (2, 5, 7, 0.5, 0.5),
        (3, 67, 9, 0, 0.25),
        (2, 41, 40, 0.25, 0.125),
    ):
        corners = rng.random((images, boxes, 4))
        scores = rng.integers(0, 9, (images, boxes)) / 8
        selected = np.full((images, k, 2), -1)
        for image in range(images):
            kept = survivors(corners[image], scores[image], least, iou)[:k]
            selected[image, : len(kept), 0] = image
            selected[image, : len(kept), 1] = kept
        yield dict(
            corners=corners,
            scores=scores,
            selected=selected,
            images=images,
            boxes=boxes,
            k=k,
            score_threshold=least,
            iou_threshold=iou,
        )


@oracle("layers/topk")
def topk(rng):
    for rows, cols, k in (3, 1, 1), (7, 101, 5), (5, 33, 32):
        x = rng.normal(size=(rows, cols)).round(1)
        largest = torch.tensor(x).topk(k).values.numpy()
        yield dict(x=x, largest=largest, rows=rows, cols=cols, k=k)


@oracle("scenarios/sorting")
def sorting(rng):
    for n in 1, 37, 1025:
        x = rng.normal(size=n).round(2)
        yield dict(x=x, sorted=np.sort(x), n=n)


@oracle("scenarios/top_k")
def top_k(rng):
    for n, k in (1, 1), (37, 37), (131_101, 129):
        x = rng.normal(size=n).round(1)
        indices = np.argsort(-x, kind="stable")[:k]
        yield dict(x=x, values=x[indices], indices=indices, n=n, k=k)


@oracle("scenarios/triangle_attention")
def triangle_attention(rng):
    for batch, heads, length in (1, 2, 1), (2, 3, 37):
        q, k, v = rng.uniform(-2, 2, (3, batch, heads, length, 128))
        hidden = rng.random((batch, length, length)) < 0.5
        seen = np.tril(~hidden) | np.eye(length, dtype=bool)
        out = torch.nn.functional.scaled_dot_product_attention(
            *map(torch.tensor, (q, k, v, seen[:, None]))
        ).numpy()
        yield dict(q=q, k=k, v=v, hidden=hidden, out=out, batch=batch, heads=heads, length=length)
