"""Subtitles in SRT, WebVTT or SubStation. A sentence may go on from one cue to the next."""

import re
from collections.abc import Iterator
from html import unescape

import pysubs2

from collox.errors import InputError
from collox.readers.prose.labels import SPEAKER, has_speakers
from collox.readers.settings import Reading
from collox.readers.sources import Source
from collox.text.chunk import Note, Prose

LARGEST_FILE = 50 << 20
LONGEST_PAUSE = 2000
"""In milliseconds. No sentence goes on after a longer one."""
_TIMES = re.compile(r"\d+:\d\d[.,]\d+ *--> *\d+:\d\d")
_SOUND = re.compile(
    r"\[[^\[\]\n]{1,60}\]|^\([^()\n]{1,60}\)|\((?:laugh|applau|sigh|cough|music)[^()\n]{0,40}\)|[♪♫]+",
    re.MULTILINE,
)
_TURN = re.compile(r"(?:[-–—]|>>)\s*(?:[A-Z][A-Z .]{1,20}: *)?|[A-Z][A-Z .]{1,20}: *")
_VOICE = re.compile(r"<v[ .][^<>\n]{0,200}>")
_TAG = re.compile(r"</?(?:[a-z]|\d\d:)[^<>\n]{0,200}>")
_NO_CUE = re.compile(
    r"\n\n(?:NOTE|STYLE|REGION)\b.*?(?=\n\n|\Z)|(?<=\n\n)[^\n]+\n(?=[^\n]*-->)", re.DOTALL
)


def recognises(lines: list[str]) -> bool:
    return any(_TIMES.search(line) for line in lines[:3]) and lines[0].strip() in ("1", "WEBVTT")


def read(source: Source, reading: Reading) -> Iterator[Prose]:
    content = source.read_text(reading.encoding, LARGEST_FILE)
    format = "ass" if "[Events]" in content else "vtt" if content.startswith("WEBVTT") else "srt"
    if format == "vtt":
        # pysubs2 would add comments and the names of cues to the cue before.
        content = _NO_CUE.sub("", _with_turns(content))
    try:
        cues = [cue for cue in pysubs2.SSAFile.from_string(content, format) if cue.is_text]
    except pysubs2.Pysubs2Error, ValueError, LookupError:
        cues = []
    if not cues and content.strip() not in ("", "WEBVTT"):
        raise InputError(
            source.name, "no subtitles were found in it. If it is plain text, say so with --format."
        )
    has_stops = 5 * sum(bool(re.search("[.!?。।؟]", cue.text)) for cue in cues) >= len(cues)
    goes_on = has_stops if reading.lines is None else reading.lines == "wrapped"
    if has_speakers([cue.plaintext for cue in cues]):
        yield Note("speakers' names left out at the start of lines", _take_names(cues))
    parts: list[str] = []
    before: list[str] = []
    end, speaker, repeats, sounds = 0, "", 0, 0
    for cue in cues:
        text, count = _SOUND.subn("", unescape(_TAG.sub("", cue.plaintext)))
        lines = [line.strip() for line in text.split("\n") if line.strip()]
        # Automatic captions roll: each cue repeats the last line of the one before.
        is_repeat = (
            bool(lines and before)
            and before[-1].removeprefix("- ") == lines[0].removeprefix("- ")
            and cue.start - end < 50
            and (len(lines) > 1 or cue.duration < 50)
        )
        is_new = not goes_on or cue.start - end > LONGEST_PAUSE or cue.name != speaker
        for number, line in enumerate(lines[is_repeat:]):
            turn = _TURN.match(line)
            parts += (
                "\n" if turn or (is_new and not number) else " ",
                line[turn.end() if turn else 0 :],
            )
        before, end, speaker = lines or before, cue.end, cue.name
        repeats, sounds = repeats + is_repeat, sounds + count
    if repeats:
        yield Note("repeated lines of rolling captions left out", repeats)
    if sounds:
        yield Note("descriptions of sounds left out", sounds)
    yield "".join(parts)


def _with_turns(content: str) -> str:
    """A dash stands where the voice changes, as in other subtitles."""
    last = ""

    def turn(voice: re.Match[str]) -> str:
        nonlocal last
        is_new, last = voice[0] != last, voice[0]
        return "- " if is_new else ""

    return _VOICE.sub(turn, content)


def _take_names(cues: list[pysubs2.SSAEvent]) -> int:
    """A meeting's transcript starts its cues with a name, which holds until the next."""
    name, count = "", 0
    for cue in cues:
        if found := SPEAKER.match(cue.text):
            name, cue.text = found[1], cue.text[found.end() :]
            count += 1
        cue.name = name
    return count
