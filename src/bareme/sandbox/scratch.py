"""The only folder that a sandbox can write. It is laid out like the course, so that `../` paths agree."""

import os
import shutil
import stat
import subprocess
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

PROGRAMS = (b"#!", b"\x7fELF")


@dataclass(frozen=True)
class Scratch:
    """In a mapping of files, a name that ends with a slash is a folder."""

    root: Path

    @property
    def home(self) -> Path:
        return self.root / "home"

    @property
    def temporary(self) -> Path:
        return self.root / "tmp"

    def working(self, assignment: str) -> Path:
        return self.root / "course/autograded/student" / assignment

    def fill(self, assignment: str, files: Mapping[str, bytes], links: Mapping[str, Path]) -> None:
        """`files` go beside the notebook. `links` are named from the course's folder, or from `~`."""
        folder = self.working(assignment)
        for path in (folder, self.home, self.temporary):
            path.mkdir(parents=True, exist_ok=True)
        for name, content in files.items():
            (folder / name.rpartition("/")[0]).mkdir(parents=True, exist_ok=True)
            if not name.endswith("/"):
                (folder / name).write_bytes(content)
                if content.startswith(PROGRAMS):
                    (folder / name).chmod(0o755)
        for name, target in links.items():
            link = self.home / name[2:] if name.startswith("~/") else self.root / "course" / name
            link.parent.mkdir(parents=True, exist_ok=True)
            if not link.exists():
                link.symlink_to(target)

    def entries(self, top: Path | None = None) -> Iterator[os.DirEntry[str]]:
        """Links are not followed, and no depth of folders is too much."""
        folders = [str(top or self.root)]
        for folder in folders:
            with os.scandir(folder) as entries:
                for entry in entries:
                    if entry.is_dir(follow_symlinks=False):
                        folders.append(entry.path)
                    yield entry

    def files(self, assignment: str) -> dict[str, bytes]:
        """What lies beside the notebook. Call it only once no process of the sandbox is left."""
        folder, found = self.working(assignment), {}
        for entry in self.entries(folder) if folder.is_dir() and folder.resolve() == folder else ():
            name = os.path.relpath(entry.path, folder)
            if entry.is_dir(follow_symlinks=False):
                found[f"{name}/"] = b""
            elif entry.is_file(follow_symlinks=False) and os.access(entry, os.R_OK):
                found[name] = Path(entry).read_bytes()
        return found

    def empty(self, assignment: str | None = None) -> None:
        """The folders that an `assignment` starts with are left standing, as removing one is slow."""
        kept = set() if assignment is None else {self.home, self.temporary, self.working(assignment)}
        kept |= {parent for folder in kept for parent in folder.parents}
        waiting = list(self.root.iterdir())
        for path in waiting:
            if path in kept and stat.filemode(path.lstat().st_mode).startswith("drwx"):
                waiting += path.iterdir()
                continue
            try:
                (shutil.rmtree if stat.S_ISDIR(path.lstat().st_mode) else os.unlink)(path)
            except (OSError, RecursionError):
                # A submission can lock its folders, or nest them deeper than Python's stack.
                if not path.is_symlink():
                    subprocess.run(["chmod", "-Rf", "u+rwx", "--", path], check=False)
                subprocess.run(["rm", "-rf", "--", path], check=True)

    def remove(self) -> None:
        if self.root.exists():
            self.empty()
            self.root.rmdir()
