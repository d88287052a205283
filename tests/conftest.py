import gc


def pytest_collection_finish():
    """Copying games makes much garbage and few cycles, and each search for them would walk every collected test."""
    gc.freeze()
    gc.set_threshold(50_000)
