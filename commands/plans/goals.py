"""Savings goals. Putting money aside books no entry."""

from dataclasses import replace

from dateutil.relativedelta import relativedelta

from ai.dialogue import Listing
from ai.intents.entries import RecordEntry
from ai.intents.plans import AddToGoal, RemoveGoal, SetGoal, ShowGoals
from commands.books.lookup import exact, find_account, short_name
from commands.plans.planning import called, namesake, pick, within_reach
from commands.turn import Turn
from commands.turn.registry import Outcome, command, tool
from commands.turn.reply import Ask, RefusalError, Reply
from commands.turn.voice import numbered
from storage.money import Money, decimals
from storage.plans.goals import Goal, drop_goal, put_aside, read_goals, save_goal

_BAR = 10  # cells


@command
async def set_goal(intent: SetGoal, turn: Turn) -> Outcome:
    if intent.name is None:
        return Ask(intent, "name", turn.say("goal.ask_name"))
    name, deadline = short_name(intent.name), within_reach(intent.by, turn)
    if deadline and deadline < turn.today:
        raise RefusalError("plan.past", day=deadline)
    nothing = Money(0, turn.context.book.currency)
    old = namesake(name, await read_goals(turn.connection, turn.book_id)) or Goal(name, nothing, nothing)
    if intent.amount is None and not (old.id and deadline):
        return Ask(intent, "amount", turn.say("goal.ask_amount", name=name))
    amount = exact(intent.amount or old.amount.amount, intent.currency or old.amount.currency)
    if old.saved:
        _check_currency(amount, old)
    goal = replace(old, amount=amount, saved=Money(old.saved.minor, amount.currency), deadline=deadline or old.deadline)
    goal = await save_goal(turn.action, goal)
    turn.dialogue.query = ShowGoals(name=goal.name)
    progress = _progress(goal, turn) if goal.saved else [*_pace(goal, turn), turn.say("goal.how", name=goal.name)]
    return Reply(text="\n".join([turn.say("goal.set", name=goal.name, amount=amount), *progress]))


@command
async def add_to_goal(intent: AddToGoal, turn: Turn) -> Outcome:
    """With no such goal, it may be an account that is meant, and then money moves."""
    goals = await read_goals(turn.connection, turn.book_id)
    account = None if called(intent.name or "", goals) else find_account(intent.name, turn)
    if account and account.type != "card":
        moved = RecordEntry(kind="transfer", amount=intent.amount, currency=intent.currency)
        return moved.model_copy(update={"account" if intent.take_back else "to_account": account.name})
    goal = pick(intent, intent.name, goals, "goal", turn)
    if isinstance(goal, Ask):
        return goal
    way = "take_back" if intent.take_back else "put_aside"
    if intent.amount is None:
        return Ask(intent, "amount", turn.say(f"goal.ask_{way}", name=goal.name))
    amount = exact(intent.amount, intent.currency or goal.amount.currency)
    _check_currency(amount, goal)
    if intent.take_back and amount.minor > goal.saved.minor:
        raise RefusalError("goal.not_that_much", name=goal.name, saved=goal.saved)
    change = -amount if intent.take_back else amount
    await put_aside(turn.action, goal, change, turn.today)
    turn.dialogue.query = ShowGoals(name=goal.name)
    done = turn.say(f"goal.{way}", name=goal.name, amount=amount)
    return Reply(text="\n".join([done, *_progress(replace(goal, saved=goal.saved + change), turn)]))


@tool
@command
async def show_goals(intent: ShowGoals, turn: Turn) -> Outcome:
    goals = await read_goals(turn.connection, turn.book_id)
    if intent.name is None and len(goals) > 1:
        turn.dialogue.listing = Listing(of="goals", items=[goal.name for goal in goals])
        return Reply(text="\n\n".join([turn.say("goal.list"), *numbered([_card(goal, turn) for goal in goals])]))
    goal = pick(intent, intent.name, goals, "goal", turn)
    return goal if isinstance(goal, Ask) else Reply(text=f"🎯 {_card(goal, turn)}")


@command
async def remove_goal(intent: RemoveGoal, turn: Turn) -> Outcome:
    goal = pick(intent, intent.name, await read_goals(turn.connection, turn.book_id), "goal", turn)
    if isinstance(goal, Ask):
        return goal
    await drop_goal(turn.action, goal)
    return Reply(text=turn.say("goal.removed", name=goal.name, amount=goal.amount))


def _check_currency(amount: Money, goal: Goal) -> None:
    if amount.currency != goal.amount.currency:
        raise RefusalError("goal.other_currency", name=goal.name, code=goal.amount.currency)


def _card(goal: Goal, turn: Turn) -> str:
    return "\n".join([turn.say.write(goal.name), *_progress(goal, turn)])


def _progress(goal: Goal, turn: Turn) -> list[str]:
    filled = goal.percent * _BAR // 100
    bar = ("▰" * min(filled, _BAR)).ljust(_BAR, "▱")
    line = turn.say("goal.progress", bar=bar, percent=goal.percent, saved=goal.saved, amount=goal.amount)
    if goal.missing.minor <= 0:
        return [line, turn.say("goal.reached")]
    return [line, " ".join([turn.say("goal.missing", amount=goal.missing), *_pace(goal, turn)])]


def _pace(goal: Goal, turn: Turn) -> list[str]:
    """What to put aside each month, from this one on, rounded up to a whole unit."""
    if goal.deadline is None:
        return []
    if goal.deadline < turn.today:
        return [turn.say("goal.late", day=goal.deadline)]
    span = relativedelta(goal.deadline, turn.today)
    months, unit = 12 * span.years + span.months + bool(span.days), 10 ** decimals(goal.amount.currency)
    if months <= 1:
        return [turn.say("goal.soon", day=goal.deadline)]
    monthly = Money(-(-goal.missing.minor // (months * unit)) * unit, goal.amount.currency)
    return [turn.say("goal.pace", amount=monthly, day=goal.deadline)]
