"""The acts that have no roles and no traits."""

from ai.intents import Intent, accounts, entries, memory, page, plans, questions, settings, talk, wealth
from ai.parser.building.clause import Clause, builds

_INTENTS: dict[str, Intent] = {
    "accounts": accounts.ListAccounts(),
    "app": page.OpenApp(),
    "cancel": talk.Cancel(),
    "categories": entries.ListCategories(),
    "chat_new": memory.NewSession(),
    "chats": memory.ListSessions(),
    "context": memory.ShowContext(),
    "create": talk.Create(),
    "erase": memory.Erase(),
    "facts": memory.ListFacts(),
    "gold": wealth.ShowGold(),
    "invite": settings.Invite(),
    "puzzle": talk.NotUnderstood(reason="puzzle"),
    "settings": settings.ShowSettings(),
    "shortcuts": plans.ListShortcuts(),
    "sms": settings.ShowInbox(),
    "today": questions.ShowToday(),
    "trip_end": entries.EndTrip(),
    "undo": entries.Undo(),
    "web": settings.LinkWeb(),
}


@builds(*_INTENTS)
def plain(clause: Clause) -> Intent:
    return _INTENTS[clause.act]
