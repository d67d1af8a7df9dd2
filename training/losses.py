"""Losses over planes that are only partly labelled."""

from torch import Tensor
from torch.nn import functional


def by_plane(logits: Tensor, labels: Tensor, known: Tensor) -> list[tuple[Tensor, ...]]:
    """The same three for each plane, as the losses take them."""
    return list(zip(logits.unbind(1), labels.unbind(1), known.unbind(1), strict=True))


def cross_entropy(logits: Tensor, labels: Tensor, known: Tensor, *, positive_weight: float = 1) -> Tensor:
    weight = known * (1 + (positive_weight - 1) * labels)
    total = functional.binary_cross_entropy_with_logits(logits, labels, weight, reduction="sum")
    return total / (known.sum() + 1)


def dice_loss(logits: Tensor, labels: Tensor, known: Tensor, *, per_picture: bool = False) -> Tensor:
    """Per picture, a thin crack weighs as much as a wide one."""
    axes = tuple(range(per_picture, logits.ndim))
    found = logits.sigmoid() * known
    wanted = labels * known
    return (1 - (2 * (found * wanted).sum(axes) + 50) / (found.sum(axes) + wanted.sum(axes) + 50)).mean()
