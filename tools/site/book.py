"""Gathers the course's Markdown in build/book, has MkDocs make build/site, and checks its links.

The pages are the README, the lessons, the tasks and the manual. Any other file is published only
if a page links to it.
"""

import html
import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from urllib.parse import quote, unquote, urlsplit

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
BOOK = ROOT / "build/book"
PAGES = BOOK / "pages"
SITE = ROOT / "build/site"

COPIED = {".svg", ".png", ".jpg", ".jpeg", ".gif", ".pdf", ".ipynb"}
LANGUAGES = {
    **dict.fromkeys([".cu", ".cuh", ".cpp", ".hpp", ".h"], "cpp"),
    **dict.fromkeys([".sh", ".sbatch"], "sh"),
    ".py": "python",
    ".json": "json",
    "CMakeLists.txt": "cmake",
}
# Within an exercise's folder. The manifest holds the hints.
SECRET = re.compile(r"(?i)(?<![a-z])(solution|wrong|equivalent)(?![a-z])|exercise\.toml")
# Code comes first, so that what looks like a link inside it is left alone.
MARKUP = re.compile(
    r"^(?P<fence>`{3,})(?P<info>[^`\n]*)\n(?P<body>(?s:.*?))^(?P=fence)$"
    r"|(?P<code>(?P<ticks>`+)[^`]+(?P=ticks))"
    r"|\]\((?P<link>[^)\s]+)\)",
    re.MULTILINE,
)


def read(file: Path) -> str:
    return file.read_text(encoding="utf-8")


def name_of(file: Path) -> str:
    return file.relative_to(ROOT).as_posix()


def title_of(page: Path) -> str:
    return read(page).partition("\n")[0].lstrip("# ").replace("`", "")


def tasks_of(stage: Path) -> list[Path]:
    def place(manifest: Path) -> tuple[int, str]:
        order = re.search(r"^order\s*=\s*(-?\d+)", read(manifest), re.MULTILINE)
        return int(order[1]) if order else 0, manifest.parent.name

    manifests = sorted(stage.glob("exercises/*/exercise.toml"), key=place)
    return [manifest.with_name("task.md") for manifest in manifests]


def is_private(file: Path) -> bool:
    parts = file.relative_to(ROOT).parts
    if "exercises" in parts:
        return SECRET.search("/".join(parts[parts.index("exercises") + 2 :])) is not None
    return parts[:1] in [("work",), ("build",), (".git",)]


def place_of(file: Path) -> Path:
    """Where a file goes among the pages. MkDocs leaves out names that start with a dot."""
    place = PAGES / re.sub(r"(^|/)\.", r"\1dot-", name_of(file))
    if file.is_dir():
        return place / "index.md"
    return place if file.suffix in {".md", *COPIED} else place.with_name(place.name + ".md")


def markdown_of(file: Path) -> str:
    if file.is_dir():
        names = sorted(child.name for child in file.iterdir() if not is_private(child))
        return f"# `{name_of(file)}/`\n\n" + "".join(f"- [`{n}`]({quote(n)})\n" for n in names)
    text = read(file)
    if file.suffix != ".md":
        language = LANGUAGES.get(file.name, LANGUAGES.get(file.suffix, "text"))
        return f"# `{name_of(file)}`\n\n`````{language}\n{text.rstrip()}\n`````\n"
    if file.name == "task.md":
        return (
            f"{text}\n---\n\nRead [the lesson](../../README.md) first. Then run"
            f" `./lab start {file.parent.name}`, which gives you [this starter](starter.cu).\n"
        )
    tasks = "".join(
        f"1. [{title_of(task)}](exercises/{task.parent.name}/task.md) (`{task.parent.name}`)\n"
        for task in tasks_of(file.parent)
    )
    return text.replace("\n## Exercises\n", f"\n## Exercises\n\n{tasks}")


class Book:
    def __init__(self) -> None:
        self.published: set[Path] = set()
        self.errors: list[str] = []

    def publish(self, file: Path) -> str:
        """Puts a file among the pages, with all that it links to, and returns its name there."""
        place = place_of(file)
        if file not in self.published:
            self.published.add(file)
            place.parent.mkdir(parents=True, exist_ok=True)
            if file.suffix in COPIED:
                shutil.copyfile(file, place)
            else:
                text = MARKUP.sub(lambda found: self.translate(file, found), markdown_of(file))
                place.write_text(text, encoding="utf-8")
        return place.relative_to(PAGES).as_posix()

    def translate(self, page: Path, found: re.Match[str]) -> str:
        """From GitHub's Markdown to that of MkDocs."""
        if found["link"]:
            return f"]({self.follow(page, found['link'])})"
        if found["code"]:
            line = found.string.rfind("\n", 0, found.start()) + 1
            return found[0].replace("\\|", "|") if found.string[line] == "|" else found[0]
        info, _, file = found["info"].partition(" file=")
        if file:
            info += f' title="{os.path.relpath(page.parent / file, ROOT)}"'
        return f"{found['fence']}{info}\n{found['body']}{found['fence']}"

    def follow(self, page: Path, link: str) -> str:
        url = urlsplit(link)
        if url.scheme or not url.path:
            return link
        target = ((page if page.is_dir() else page.parent) / unquote(url.path)).resolve()
        for front in ("task.md", "README.md"):
            if (target / front).exists():
                target /= front
        if not target.exists() or not target.is_relative_to(ROOT):
            self.errors.append(f"{name_of(page)}: {link} is no file of the course")
        elif is_private(target):
            self.errors.append(f"{name_of(page)}: {link} must not be published")
        else:
            self.publish(target)
            path = quote(os.path.relpath(place_of(target), place_of(page).parent))
            return f"{path}#{url.fragment}" if url.fragment else path
        return link

    def publish_course(self) -> list[object]:
        navigation: list[object] = [{"The course": self.publish(ROOT / "README.md")}]
        for lesson in sorted(ROOT.glob("[0-9][0-9]_*/README.md")):
            pages = [self.publish(page) for page in [lesson, *tasks_of(lesson.parent)]]
            navigation.append({title_of(lesson): pages})
        # The manual is in the order of the README's table, and a page that it lacks comes last.
        table = read(ROOT / "README.md").rpartition("## The manual")[2]
        manual = sorted(
            ROOT.glob("docs/*.md"),
            key=lambda page: ((table + name_of(page)).find(name_of(page)), page),
        )
        navigation.append({"The manual": [self.publish(page) for page in manual]})
        return navigation


def broken_links() -> list[str]:
    """Reads the finished pages, since MkDocs checks neither anchors nor links written in HTML."""
    texts = {page: read(page) for page in SITE.rglob("*.html") if page.name != "404.html"}
    errors = []
    for page, text in texts.items():
        for link in sorted(set(re.findall(r'<\w[^<>]* (?:href|src)="([^"]+)"', text))):
            url = urlsplit(html.unescape(link))
            if url.scheme:
                continue
            target = Path(os.path.normpath(page.parent / unquote(url.path))) if url.path else page
            anchor = f' id="{unquote(url.fragment)}"' if url.fragment and target in texts else ""
            if not target.exists() or anchor not in texts.get(target, ""):
                errors.append(f"{page.relative_to(SITE)}: {link} leads nowhere")
    return errors


def keep_sources_out_of_search() -> None:
    file = SITE / "search/search_index.json"
    index = json.loads(read(file))
    is_source = re.compile(r"\.\w+\.html").search  # such as add.cuh.html
    index["docs"] = [entry for entry in index["docs"] if not is_source(entry["location"])]
    file.write_text(json.dumps(index), encoding="utf-8")


def stop_at(errors: list[str]) -> None:
    if errors:
        shutil.rmtree(SITE, ignore_errors=True)
        sys.exit("\n".join(f"error: {error}" for error in errors))


def main() -> None:
    shutil.rmtree(BOOK, ignore_errors=True)
    book = Book()
    navigation = book.publish_course()
    stop_at(book.errors)
    shutil.copy(HERE / "style.css", PAGES)
    settings = BOOK / "mkdocs.yml"
    settings.write_text(f"{read(HERE / 'mkdocs.yml')}nav: {json.dumps(navigation)}\n", "utf-8")
    # Its log is shown only on failure: it lists every source file as missing from the navigation.
    command = [sys.executable, "-m", "mkdocs", "build", "--strict", "--config-file", str(settings)]
    mkdocs = subprocess.run(command, capture_output=True, text=True, check=False)
    stop_at([f"MkDocs failed:\n{mkdocs.stderr}"] if mkdocs.returncode else broken_links())
    keep_sources_out_of_search()
    print("Built the site. To read it:")
    print("  python3 -m http.server -b localhost -d", os.path.relpath(SITE))


if __name__ == "__main__":
    main()
