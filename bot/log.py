"""The log holds figures and code locations: never a token, a key or anyone's words."""

import logging
import traceback

log = logging.getLogger("daftar")


def configure_log(level: str) -> None:
    """Only Daftar's own lines: its libraries log addresses that hold the token, and prompts."""
    handler = logging.StreamHandler()
    handler.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(message)s"))
    handler.addFilter(logging.Filter(log.name))
    logging.basicConfig(handlers=[handler], force=True)
    log.setLevel(level)


def log_failure(what: str, error: BaseException) -> None:
    """Without the error's own text, which may quote the message."""
    frames = "".join(traceback.format_tb(error.__traceback__))
    log.error("%s failed with %s\n%s", what, type(error).__name__, frames.rstrip())
