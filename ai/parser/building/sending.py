"""Sending entries to a group's book."""

from ai.intents.entries import SendEntry
from ai.parser.building.clause import Built, Clause, builds
from ai.parser.building.targets import targets


@builds("send")
def send(clause: Clause) -> Built:
    return [SendEntry(target=target, name=clause.name("name")) for target in targets(clause)]
