"""The grammar's alphabet: all that a word can be marked with.

A cue's phrases are in the vocabulary under its names in lower case, so `Did.PAID` is `[did.paid]`. A word with a cue
has its class too: `Did` stands for any of them. A slot is a mark that comes with a value.
"""

from dataclasses import dataclass
from datetime import date
from enum import Enum, auto
from typing import Any, Generic, TypeVar

from ai.parser.readers.amounts import Quantity
from storage.calendar import Period

T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class Slot(Generic[T]):
    name: str


NUMBER = Slot[Quantity]("any number")
AMOUNT = Slot[Quantity]("a number that is a sum of money")
COUNT = Slot[Quantity]("a number of things")
ORDINAL = Slot[int]("a place in a list, -1 being the last")
CURRENCY = Slot[str]("a currency with no number")
DATE = Slot[date | None]("the latest day that fits, or None if there is no such day")
PERIOD = Slot[Period]("a run of days")
CATEGORY = Slot[str]("a thing or shop, by its category of expense")
INCOME = Slot[str]("a source of income, by its category")
CATEGORY_NAME = Slot[str]("a category's own name")
OWN_ACCOUNT = Slot[str]("one of the user's accounts")
DEBTOR = Slot[str]("a person with whom the user has had a debt")
GOAL = Slot[str]("one of the user's goals")
SHORTCUT = Slot[str]("one of the user's shortcuts")
RECURRING = Slot[str]("one of the user's recurring entries")
SIGN = Slot[None]("an emoji, or another sign that is in no vocabulary")
UNKNOWN = Slot[None]("a word that is in no vocabulary")
PAST = Slot[None]("an unknown word that is shaped like a deed")
PRESENT = Slot[None]("an unknown word that is shaped like a verb of the present")


class Cue(Enum):
    __hash__ = object.__hash__  # Enum's own is written in Python, and cues are looked up all the time.


class Did(Cue):
    """What has happened. The subject is the user, unless the name says otherwise."""

    PAID = auto()
    SPENT = auto()  # on things, so it repays nobody
    COST = auto()
    BOUGHT = auto()
    WENT = auto()
    GOT = auto()
    GAVE = auto()
    EARNED = auto()
    RECEIVED = auto()
    ARRIVED = auto()
    SOLD = auto()
    REFUNDED = auto()
    RETURNED = auto()
    RETURNED_TO_ME = auto()
    WITHDREW = auto()
    DEPOSITED = auto()
    PUT = auto()
    MOVED = auto()
    TOPPED_UP = auto()
    SETTLED = auto()
    LENT = auto()
    BORROWED = auto()
    LENT_ME = auto()
    THEY_BORROWED = auto()
    THEY_PAID = auto()
    FORGAVE = auto()
    SPLIT = auto()
    EXCHANGED = auto()
    SAVED = auto()
    SAID = auto()
    TALKED = auto()
    OPENED = auto()
    COUNTED = auto()


class Do(Cue):
    """What Daftar is asked to do."""

    CREATE = auto()
    ADD = auto()
    RECORD = auto()
    SHOW = auto()
    SET = auto()
    RENAME = auto()
    DELETE = auto()
    CLOSE = auto()
    STOP = auto()
    UNDO = auto()
    CANCEL = auto()
    DISCARD = auto()
    SUBTRACT = auto()
    RAISE = auto()
    LOWER = auto()
    REMEMBER = auto()
    FORGET = auto()
    REMIND = auto()
    SEARCH = auto()
    EXPORT = auto()
    COMPARE = auto()
    SUMMARISE = auto()
    SAVE = auto()
    KEEP = auto()
    ALLOT = auto()
    MORE = auto()
    RESUME = auto()
    PIN = auto()
    INVITE = auto()
    SPEAK = auto()
    RESTART = auto()
    LINK = auto()
    HELP = auto()


class Ask(Cue):
    HOW_MUCH = auto()
    WHAT = auto()
    WHO = auto()
    WHERE = auto()
    WHEN = auto()
    HOW = auto()
    WHY = auto()
    WHETHER = auto()
    MARK = auto()


class Metric(Cue):
    """Named as the measures of a query are."""

    TOTAL = auto()
    BIGGEST = auto()
    SMALLEST = auto()
    COUNT = auto()
    AVERAGE = auto()
    BREAKDOWN = auto()
    LIST = auto()


class Noun(Cue):
    ACCOUNT = auto()
    ACCOUNTS = auto()
    BALANCE = auto()
    MONEY = auto()
    AMOUNT = auto()
    SPENDING = auto()
    INCOME = auto()
    ENTRY = auto()
    ENTRIES = auto()
    TRANSFERS = auto()
    BILL = auto()
    BUDGET = auto()
    LOAN = auto()
    GOAL = auto()
    FUND = auto()  # a goal that is its own name
    RECURRING = auto()
    INSTALMENT = auto()
    SUBSCRIPTION = auto()
    GAMIYA = auto()
    TURN = auto()
    SHARE = auto()
    SHORTCUT = auto()
    USUAL = auto()
    CATEGORY = auto()
    CATEGORIES = auto()
    CHART = auto()
    TREND = auto()
    RATE = auto()
    NET_WORTH = auto()
    PAYDAY = auto()
    DIGEST = auto()
    NAME = auto()
    NOTE = auto()
    DATE = auto()
    CURRENCY = auto()
    LANGUAGE = auto()
    TIMEZONE = auto()
    SETTINGS = auto()
    DATA = auto()
    FILE = auto()
    FACTS = auto()
    CONVERSATION = auto()
    CONVERSATIONS = auto()
    TOPICS = auto()
    LIST = auto()
    CONTEXT = auto()
    WEB = auto()
    SOMETHING = auto()
    DIGITS = auto()
    CARD_LIMIT = auto()


class Every(Cue):
    DAY = auto()
    WEEK = auto()
    FORTNIGHT = auto()
    MONTH = auto()
    TWO_MONTHS = auto()
    QUARTER = auto()
    HALF_YEAR = auto()
    YEAR = auto()


class Format(Cue):
    JSON = auto()
    CSV = auto()
    XLSX = auto()
    BEANCOUNT = auto()


class Tongue(Cue):
    AR = auto()
    EN = auto()


class Type(Cue):
    """Of account."""

    CASH = auto()
    BANK = auto()
    CARD = auto()
    WALLET = auto()
    ATM = auto()


class Brand(Cue):
    """The name of a bank or a wallet."""

    BANK = auto()
    WALLET = auto()


class Link(Cue):
    """Prepositions, conjunctions and articles, attached or not."""

    AND = auto()
    OR = auto()
    TO = auto()
    FROM = auto()
    BY = auto()
    FOR = auto()
    IN = auto()
    ON = auto()
    WITH = auto()
    ABOUT = auto()
    OF = auto()
    NOT = auto()
    UNTIL = auto()
    BEFORE = auto()
    TOWARD = auto()
    OFF = auto()
    AS = auto()
    THE = auto()


class Pause(Cue):
    COMMA = auto()
    COLON = auto()
    STOP = auto()
    LINE = auto()
    QUOTE = auto()


class Ref(Cue):
    """Words that point at something else."""

    IT = auto()
    THEM = auto()
    THEY = auto()
    FROM_IT = auto()
    BOTH = auto()
    ME = auto()
    ABOUT_ME = auto()
    THAT_I = auto()
    LAST = auto()
    SAME = auto()
    BEFORE_LAST = auto()
    AGAIN = auto()
    ALL = auto()
    WHICH = auto()


class Mod(Cue):
    """Words that colour what is beside them."""

    MEANT = auto()
    WAS = auto()
    IS = auto()
    HAS = auto()
    LEFT = auto()
    SAFE = auto()
    NEW = auto()
    DEFAULT = auto()
    OPENING = auto()
    BACK = auto()
    OVERALL = auto()
    ALWAYS = auto()
    FORGOT = auto()
    THAN = auto()
    EMPTY = auto()
    MINUS = auto()
    TWO = auto()
    PART = auto()
    HALF = auto()
    AT_MOST = auto()
    OVER = auto()
    START = auto()
    END = auto()
    STARTS = auto()
    HABIT = auto()
    JOINED = auto()
    LIVES = auto()
    REPRICED = auto()
    WHEN_I_SAY = auto()
    ADJECTIVE = auto()
    LESS = auto()
    MANAGED = auto()


class Figure(Cue):
    """What makes the number beside it something other than an amount."""

    EACH = auto()
    TIMES = auto()
    UNIT = auto()
    DOZEN = auto()
    PEOPLE = auto()
    MONTHS = auto()
    SPAN = auto()
    OTHER = auto()
    LABEL = auto()


class Doubt(Cue):
    """Evidence that none of the user's money has moved."""

    PLAN = auto()
    WISH = auto()
    CONDITION = auto()
    PRICE = auto()
    NEGATION = auto()
    RETRACTION = auto()
    UNPAID = auto()
    SOMEONE_ELSE = auto()
    REQUEST = auto()


class Topic(Cue):
    """Of talk whose numbers are not money: marks, scores, delays, passwords. A team may also be a place."""

    OTHER = auto()
    TEAM = auto()


class Who(Cue):
    RELATIVE = auto()
    NAME = auto()
    TITLE = auto()
    EMPLOYER = auto()


class Owe(Cue):
    BY_ME = auto()
    TO_ME = auto()
    SUBJECT = auto()  # It is the subject who owes: "مديون".
    NOTHING = auto()
    NO_MORE = auto()  # Unlike being even, it does not say that the debt was paid.
    TILL_LATER = auto()


class Talk(Cue):
    GREETING = auto()
    SALAAM = auto()  # a greeting with an answer of its own, as the next two are
    MORNING = auto()
    EVENING = auto()
    HOW_ARE_YOU = auto()
    THANKS = auto()
    OKAY = auto()
    GOODBYE = auto()
    YES = auto()
    DONE = auto()
    NO = auto()
    SORRY = auto()
    SO = auto()
    FILLER = auto()
    BECAUSE = auto()
    SO_THAT = auto()
    ENOUGH = auto()


Mark = Cue | type[Cue] | Slot[Any]
CUES = {(kind.__name__.lower(), cue.name.lower()): cue for kind in Cue.__subclasses__() for cue in kind}
