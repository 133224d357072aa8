"""Which of the book's categories each of a file's is. Those that it lacks are staged."""

from collections.abc import Iterable

from storage.books.actions import overwrite
from storage.records import BUILT_IN_CATEGORIES
from storage.restore.format import FEW, ExportFile, InvalidExportError
from storage.restore.history import former_names
from storage.schema.books import categories
from storage.staging import Staging


async def learn_former_names(staging: Staging) -> None:
    """A category that was renamed since the export answers to its old name too."""
    live = set(staging.category_ids.values())
    async with staging.database.read() as connection:
        for name, category_id in await former_names(connection, staging.thread.book.id, categories):
            if category_id in live:
                staging.category_ids.setdefault(name, category_id)


async def stage_categories(file: ExportFile, of_entries: Iterable[str | None], staging: Staging) -> int:
    """A CSV, or another program's file, uses categories that it does not list. Returns how many were new."""
    listed = [one.name for one in file.categories] + [term.phrase for term in file.terms if term.kind == "category"]
    filed = (*file.budgets, *file.shortcuts, *file.schedules, *file.terms)
    used = {*of_entries, *(getattr(item, "category", None) for item in filed)}
    new = [name for name in dict.fromkeys([*listed, *sorted(filter(None, used))]) if name not in staging.category_ids]
    if len(new) > FEW:
        raise InvalidExportError("too_many", "category", str(FEW))
    await staging.add_categories(new)
    ids, tops = staging.category_ids, BUILT_IN_CATEGORIES | {one.name for one in file.categories if not one.parent}
    children = [one for one in file.categories if one.name in new and one.parent in tops - {one.name}]
    if links := [([ids[one.name]], {"parent_id": ids[one.parent or ""]}) for one in children]:
        async with staging.database.write() as connection:
            await overwrite(connection, categories, links)
    return len(new)
