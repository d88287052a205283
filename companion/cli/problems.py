class Problem(Exception):
    """Something that the host can put right. It is printed as one line, with no traceback."""


class AlreadyRunning(Problem):
    """Another server has the data folder. Its `url` is empty while it is still starting."""

    def __init__(self, message: str, url: str) -> None:
        super().__init__(message)
        self.url = url
