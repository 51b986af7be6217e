"""The fitted numbers, as the engine holds them. `training` makes them."""

from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Weights: TypeAlias = dict[str, NDArray[Any]]  # whole numbers, by the field of ENGINE that each fills
SHIPPED = Path(__file__).with_name("weights.npz")


def load_weights(path: Path = SHIPPED) -> Weights:
    with np.load(path) as file:
        return dict(file)
