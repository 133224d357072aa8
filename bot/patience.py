"""Waits out a database that is away or full."""

from tenacity import retry, retry_if_exception_type, wait_exponential

from bot.log import log
from storage.database import OutageError

until_database_answers = retry(
    retry=retry_if_exception_type(OutageError),
    wait=wait_exponential(multiplier=0.2, max=5),
    before_sleep=lambda attempt: log.warning("the database is away or full; trying again"),
)
