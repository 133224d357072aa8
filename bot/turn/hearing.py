"""A voice note becomes the message's text, before the turn is routed."""

from dataclasses import replace

from ai.intents.talk import Notice
from bot.turn.incoming import Upload
from bot.turn.scene import Scene
from commands.turn import Errand
from commands.turn.media import reading
from commands.turn.reply import RefusalError
from locales.detection import language_of


async def hear(scene: Scene, errand: Errand) -> tuple[Scene, Errand]:
    """Both as they would be had the words been typed. A note that cannot be heard becomes a notice that says why."""
    incoming, context = scene.incoming, scene.context
    if incoming.upload is None or incoming.upload.kind != "voice":
        return scene, errand
    try:
        transcript = await _transcribe(incoming.upload, errand)
    except RefusalError as refusal:
        notice = Notice(message=refusal.key, values={name: str(value) for name, value in refusal.values.items()})
        return replace(scene, incoming=incoming.model_copy(update={"event": notice})), errand
    heard = incoming.model_copy(update={"text": f"{transcript} {incoming.text}".strip()}).masked()
    context = replace(context, user=replace(context.user, language=language_of(heard.text) or context.user.language))
    return replace(scene, incoming=heard, context=context), replace(errand, context=context)


async def _transcribe(upload: Upload, errand: Errand) -> str:
    with reading("speech", upload.size, errand) as model:
        transcript = await model.transcribe(upload.name, await errand.download(upload.id))
    if not any(map(str.isalnum, transcript)):
        raise RefusalError("speech.silent")
    return transcript
