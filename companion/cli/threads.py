"""The server's threads."""

import threading
from typing import Any

from waitress.task import ThreadedTaskDispatcher


class GrowingPool(ThreadedTaskDispatcher):
    """Starts a thread only when all are busy. Waitress's own uses all its threads in turn, and each keeps its stack."""

    def __init__(self, most: int) -> None:
        super().__init__()
        self.most = most
        self._growing = threading.Lock()

    def add_task(self, task: Any) -> None:
        super().add_task(task)
        with self._growing:
            with self.lock:
                wanted, running = min(self.most, self.active_count + len(self.queue)), len(self.threads)
            if wanted > running:
                self.set_thread_count(wanted)
