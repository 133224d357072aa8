"""The user's data as a file."""

import json

from ai.intents.files import Export
from commands.registry import Outcome, errand, private
from commands.reply import File, Reply
from commands.turn import Errand
from storage.export import export_data


@private
@errand
async def export(intent: Export, errand: Errand) -> Outcome:
    data = await export_data(errand.database, errand.thread)
    file = File(
        name=f"daftar-{errand.context.calendar.today}.json", content=json.dumps(data, ensure_ascii=False).encode()
    )
    return Reply(text=errand.say("export.ready"), file=file)
