"""`daftar chat`, as a process on a pipe and on a terminal."""

import asyncio
import contextlib
import os
import signal
import sys
from asyncio.subprocess import PIPE, STDOUT
from pathlib import Path

import pytest

from bot.terminal.channel import Terminal
from bot.turn.worker import Worker
from tests.fakes.telegram import until

CTRL_A, CTRL_C, CTRL_D = "\x01", "\x03", "\x04"


@pytest.fixture
async def start_chat(sqlite_url, tmp_path):
    started = []

    async def start(stdin=PIPE, stdout=PIPE, **variables):
        environment = os.environ | {"DAFTAR_DATABASE_URL": sqlite_url, "TERM": "xterm", **variables}
        command = Path(sys.executable).with_name("daftar"), "chat"
        streams = {"stdin": stdin, "stdout": stdout, "stderr": STDOUT}
        started.append(await asyncio.create_subprocess_exec(*command, **streams, env=environment, cwd=tmp_path))
        return started[-1]

    yield start
    for process in started:
        with contextlib.suppress(ProcessLookupError):
            process.kill()
        await process.wait()


@pytest.fixture
def type_in(assistant, capsys):
    worker = Worker(assistant, terminal := Terminal())

    async def type_in(line):
        await worker.accept([terminal.read(line)])
        await worker.idle()
        return capsys.readouterr().out

    return type_in


async def test_a_pipe_may_hold_any_bytes_and_stay_open_at_ctrl_c(start_chat):
    process = await start_chat(PYTHONIOENCODING="ascii")
    process.stdin.write(b"\xef\xbb\xbfspent 45 on tea\r\n\nspent 4\xff5 on tea\n" + "دفعت 70 للتاكسي\n".encode())
    printed = (await asyncio.wait_for(process.stdout.readuntil("تراجع]\n\n".encode()), 30)).decode()
    saved, unread, in_arabic = printed.split("\n\n")[:3]
    assert ("45" in saved, "not UTF-8" in unread, "70" in in_arabic) == (True, True, True)

    await asyncio.sleep(0.3)  # so that it is waiting for the next line
    process.send_signal(signal.SIGINT)
    assert (await process.stdout.read(), await process.wait()) == (b"", 0)


async def test_a_terminal_greets_edits_lines_and_is_left_as_it_was(start_chat):
    termios = pytest.importorskip("termios")
    ours, theirs = os.openpty()
    before, screen, loop = termios.tcgetattr(theirs), bytearray(), asyncio.get_running_loop()
    loop.add_reader(ours, lambda: screen.extend(os.read(ours, 4096)))

    async def press(keys, shown):
        """Until the prompt is back after those words."""
        screen.clear()
        os.write(ours, keys.encode())
        await until(lambda: b">" in screen.partition(shown.encode())[2])

    process = await start_chat(theirs, theirs, PROMPT_TOOLKIT_NO_CPR="1")
    await press("", "I'm Daftar")
    await press(f"45 on tea{CTRL_A}spent \r", "Saved: 45")
    await press(f"never mind{CTRL_C}und\t\r", "Undone")
    os.write(ours, CTRL_D.encode())
    assert await process.wait() == 0
    assert termios.tcgetattr(theirs) == before
    loop.remove_reader(ours)
    os.close(ours)
    os.close(theirs)


async def test_typing_a_label_presses_that_button_once(assistant, type_in):
    assistant.observers.append((turns := []).append)
    assert "[Undo]" in await type_in("spent 45 on tea")
    assert "45" in await type_in("UNDO")
    await type_in("undo")
    assert [turn["route"] for turn in turns] == ["parser", "button", "parser"]


async def test_a_note_cannot_steer_the_terminal(type_in):
    printed = await type_in("spent 45 on tea at \x1b[2J\x9b2J Groppi")
    assert "Groppi" in printed
    assert not {"\x1b", "\x9b"} & set(printed)


async def test_a_file_goes_over_no_other_and_a_folder_that_takes_none_is_named(type_in, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    first, second = [Path((await type_in("/export json")).split()[-1]) for _ in range(2)]
    assert second.stem == f"{first.stem}-2"

    (gone := tmp_path / "gone").mkdir()
    monkeypatch.chdir(gone)
    gone.rmdir()
    assert "couldn't save the file" in await type_in("/export json")
