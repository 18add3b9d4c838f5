"""Places a picture in a box, whole or cropped around its point of focus."""

Pair = tuple[float, float]

MIDDLE: Pair = (0.5, 0.5)


def placed(
    picture: Pair, box: Pair, *, cover: bool, focus: Pair = MIDDLE
) -> tuple[float, float, float]:
    """Returns the picture's left and top within the box, and its scale."""
    scale = (max if cover else min)(box[0] / picture[0], box[1] / picture[1])
    left, top = (
        _start(length * scale, room, share)
        for length, room, share in zip(picture, box, focus, strict=True)
    )
    return left, top, scale


def _start(length: float, room: float, share: float) -> float:
    if length <= room:
        return (room - length) / 2
    return min(0, max(room - length, room / 2 - share * length))
