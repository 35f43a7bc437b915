"""Writes the labelled transcripts beside their labels: build-corpus.py CLONES OUT_DIR.

CLONES holds a git clone of each repository that a labels file names, as OWNER+NAME or OWNER+NAME/repo.
Each session becomes TABLE/X.txt, with one turn on each line, beside X.labels.json.
The episodes' labels point into a folder of their own, and are passed over.
"""
import json, pathlib, re, shutil, subprocess, sys

CLOCK = r"(?:\d+:)?\d+:\d\d"


def seconds(stamp):
    return sum(int(part) * 60**i for i, part in enumerate(reversed(stamp.split(":"))))


def labelled(line):
    found = re.fullmatch(r"\[([^\]]{1,50})\]: ?(.*)|\*\*([^*]{1,50}):\*\* ?(.*)|([^:]{1,50}): (.*)", line.strip())
    return [g for g in found.groups() if g is not None] if found else [None, line.strip()]


def cues(text):
    for stamp, body in re.findall(rf"^({CLOCK})[.,]\d+ --> .*\n((?:.+\n?)+)", text, re.M):
        yield seconds(stamp), *labelled(" ".join(body.split()))


def turns(text):
    yield from ((None, *labelled(line)) for line in text.splitlines())


def name_then_time(text):
    for name, stamp, speech in re.findall(rf"^(.{{1,40}}?) ({CLOCK}) (.*)", text, re.M):
        yield seconds(stamp), name, speech


def time_then_name(text):
    for stamp, rest in re.findall(rf"^({CLOCK}) (.*)", text, re.M):
        yield seconds(stamp), *labelled(rest)


def meeting_notes(text):
    for line in text[re.search(r"^#.* Transcript\s*$", text, re.M).end():].splitlines():
        if line.startswith("**"):
            yield None, *labelled(line)


def prose(text):
    body = re.sub(r"\A---\n.*?\n---\n", "", text, flags=re.S)
    yield from ((None, None, line) for line in body.splitlines() if not line.startswith(("#", ">", "---", "*", "<")))


def stamped(text):
    for stamp, name, speech in re.findall(rf"^\[?({CLOCK})\]? \[*([^:\]]{{1,50}})\]*: (.*)", text, re.M):
        yield seconds(stamp), name, speech


def wrapped_keys(text):
    joined = " ".join(("\n" if re.match(r"[A-Z][\w .&()'-]{0,40}: ", key) else "") + key for key, _ in json.loads(text, object_pairs_hook=list))
    yield from turns(joined)


LAYOUTS = {layout.__name__: layout for layout in (cues, turns, name_then_time, time_then_name, meeting_notes, prose, stamped, wrapped_keys)}


def original(clones, source):
    clone = clones / source["repo"].replace("/", "+")
    return subprocess.check_output(["git", "-C", clone / "repo" if (clone / "repo").exists() else clone, "show", f"{source['commit']}:{source['path']}"])


def lines(data, layout):
    speaker = None
    for start, name, speech in LAYOUTS[layout](data.decode("utf-8-sig").replace("\r\n", "\n")):
        if not speech.strip():
            continue
        speaker = name or speaker
        stamp = "" if start is None else f"[{start // 3600:02}:{start // 60 % 60:02}:{start % 60:02}] "
        # A line of over 4,000 characters would be several units.
        for piece in re.findall(r".{1,3500}(?:\s|$)", " ".join(speech.split())):
            yield f"{stamp}{f'{speaker}: ' if speaker else ''}{piece.strip()}\n"


if __name__ == "__main__":
    clones, out = map(pathlib.Path, sys.argv[1:3])
    for file in sorted(pathlib.Path(__file__).with_name("labels").glob("*.labels.json")):
        name, source = file.name.removesuffix(".labels.json"), json.loads(file.read_text("utf-8"))["source"]
        if "episode" in source:
            continue
        folder = out / name.split("-")[0]
        folder.mkdir(parents=True, exist_ok=True)
        (folder / f"{name}.txt").write_bytes("".join(lines(original(clones, source), source["layout"])).encode())
        shutil.copyfile(file, folder / file.name)
