import threading

from companion.cli.threads import GrowingPool


class Waiting:
    def __init__(self, release):
        self.release, self.begun = release, threading.Event()

    def service(self):
        self.begun.set()
        self.release.wait(60)


def test_the_pool_has_a_thread_for_each_busy_task_up_to_its_limit_and_queues_the_rest():
    pool, release = GrowingPool(3), threading.Event()
    tasks = [Waiting(release) for _ in range(4)]
    for count, task in enumerate(tasks[:3], 1):
        pool.add_task(task)
        assert task.begun.wait(60) and len(pool.threads) == count
    pool.add_task(tasks[3])
    assert len(pool.threads) == 3 and not tasks[3].begun.is_set()
    release.set()
    assert tasks[3].begun.wait(60)
    pool.shutdown()
