"""One progress bar for a whole comparison or study, and its notices."""

import sys
import threading
from collections.abc import Callable, Iterable

from tqdm import tqdm

from mlfs_weka._study.plan.plan import Plan, Task
from mlfs_weka._study.plan.setting import OVERLAP

_LAYOUT = "{desc} {percentage:3.0f}%|{bar}| {elapsed} so far, about {remaining} left"


class TaskProgress:
    """Tasks count by their likely cost, so that the time left allows for large datasets."""

    def __init__(self, work: Iterable[tuple[Plan, Task]], shown: bool) -> None:
        costs = [_cost(plan, task) for plan, task in work]
        self._tasks, self._done = len(costs), 0
        self._bar = tqdm(
            desc=f"0/{self._tasks} tasks",
            total=sum(costs),
            bar_format=_LAYOUT,
            smoothing=0,
            miniters=0,
            leave=False,
            dynamic_ncols=True,
            disable=not (shown and costs and _somebody_watches()),
        )
        self._closed = threading.Event()
        self._clock = threading.Thread(target=self._tick, daemon=True)
        self._clock.start()

    def _tick(self) -> None:
        """One fit can take minutes, and a clock that stands still looks like a hang."""
        while not self._closed.wait(1):
            self._bar.refresh()

    def advance(self, plan: Plan, task: Task) -> None:
        self._done += 1
        self._bar.set_description_str(f"{self._done}/{self._tasks} tasks", refresh=False)
        self._bar.update(_cost(plan, task))

    def close(self) -> None:
        self._closed.set()
        self._clock.join()
        self._bar.close()


class Notices:
    """Passes each text on once, clear of the bar, and keeps them all."""

    def __init__(self, tell: Callable[[str], object]) -> None:
        self.texts: list[str] = []
        self._tell = tell

    def add(self, text: str) -> None:
        with tqdm.external_write_mode(sys.stderr):
            if text not in self.texts:
                self.texts.append(text)
                self._tell(text)


def _somebody_watches() -> bool:
    return "ipykernel" in sys.modules or (sys.stderr is not None and sys.stderr.isatty())


def _cost(plan: Plan, task: Task) -> int:
    if task.setting.scope == OVERLAP:
        return 0
    cells = plan.statistics["rows"] * plan.statistics["labels"] * plan.statistics["features"]
    return 1 + round(cells * plan.share(task.k))
