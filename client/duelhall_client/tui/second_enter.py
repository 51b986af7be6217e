"""Tells an Enter that is meant for the next page from a doubled or held one, by its timing alone."""

TOGETHER_SECONDS = 0.008  # no finger or key repeat is this quick: the two were typed ahead, and read at once
DOUBLED_SECONDS = 0.18  # a bounce, a double tap, or a held key that repeats
DELAY_SECONDS = 0.7  # a held key begins to repeat within this time
LOOK_SECONDS = 0.12  # and then repeats again within this
MOST_TOGETHER = 4  # more are a held key that the client was too busy to read


class SecondEnter:
    def __init__(self) -> None:
        self.due: float | None = None  # when the Enter that waits is known to be no repeat
        self._last: float | None = None
        self._together = 0
        self._is_held = False

    def follows(self, at: float) -> bool:
        """Whether an Enter has just answered a page, with no other key since."""
        return self._last is not None and at - self._last < DELAY_SECONDS

    def begin(self, at: float) -> None:
        self.due, self._last, self._together, self._is_held = None, at, 1, False

    def end(self) -> None:
        self.due = self._last = None

    def takes(self, at: float) -> bool:
        """Whether an Enter that `follows` counts now. One that is `due` later is dropped by a repeat."""
        assert self._last is not None
        gap, self._last = at - self._last, at
        if gap >= DOUBLED_SECONDS:
            self.due, self._together, self._is_held = at + LOOK_SECONDS, 1, False
            return False
        self._together += 1
        is_alone = self.due is None and not self._is_held
        if gap < TOGETHER_SECONDS and is_alone and self._together <= MOST_TOGETHER:
            return True
        self.due, self._is_held = None, True
        return False
