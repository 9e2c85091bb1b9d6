"""Starts JupyterLab on this machine, as the teacher sees it or as a student does."""

import json
import os
import re
import secrets
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from .. import files, language
from ..course.configuration import CONFIG, scripts_on_path
from ..course.folders import Course
from ..errors import Problem
from ..intake.exchange import open_exchange
from ..language import _

STUDENT_ID = re.compile(r"\w[\w.@ -]{0,63}")
SERVER_EXTENSIONS = ("formgrader", "assignment_list", "course_list", "validate_assignment")
PLUGINS = ("formgrader", "assignment-list", "course-list", "create-assignment", "validate-assignment")
ANNOUNCEMENTS = "@jupyterlab/apputils-extension:announcements"
# A course that does not call `plug_in` would otherwise run students' code outside the sandbox.
TEACHERS_CONFIG = """from pathlib import Path
from bareme.bridge.plugging import plug_in
plug_in(get_config(), Path({!r}))
"""
LOCALE_SETTING = "settings/@jupyterlab/translation-extension/plugin.jupyterlab-settings"
OURS = ("cache", "config", "settings", "workspaces")
MENDED_TOOLS = f"load_subconfig('student_config.py', {str(Path(__file__).parent)!r})\n"


@dataclass(frozen=True)
class Side:
    """`home` holds Jupyter's settings and `root` is the folder shown. The first of `tools` opens at once."""

    home: Path
    root: Path
    tools: tuple[str, ...]


def teachers_side(course: Course) -> Side:
    open_exchange(course)
    home = course.state / "lab" / "teacher"
    files.write(home / "config" / CONFIG, MENDED_TOOLS + TEACHERS_CONFIG.format(str(course.folder)))
    root = course.folder if course.root.is_relative_to(course.folder) else course.root
    os.chdir(course.folder)
    return Side(home, root, ("formgrader", "create-assignment", "validate-assignment"))


def _speak(code: str, home: Path) -> None:
    """A student's own choice of menus stands until the course changes its language."""
    from babel.core import get_global

    noted = home / "language"
    if not noted.exists() or noted.read_text() != code:
        # JupyterLab names its packs with a country, and shows English if it lacks the pack.
        parts = get_global("likely_subtags").get(code, code).split("_")
        locale = code if code == language.SOURCE else f"{parts[0]}_{parts[-1]}"
        files.write(home / LOCALE_SETTING, json.dumps({"locale": locale}))
        files.write(noted, code)


def _work_folder(home: Path) -> Path:
    """It keeps its name, and the work in it, if the course changes its language."""
    earlier = (path for path in sorted(home.glob("[!.]*")) if path.is_dir() and path.name not in OURS)
    return next(earlier, home / _("work"))


def students_side(course: Course, student: str) -> Side:
    if not STUDENT_ID.fullmatch(student):
        raise Problem(f"{student!r} cannot be a student's id: use letters, digits, dots and hyphens.")
    place, home = open_exchange(course), course.state / "lab" / "students" / student
    settings = {
        "Bareme.language": course.language,
        "CourseDirectory.course_id": place.name,
        "CourseDirectory.student_id": student,
        "Exchange.root": str(place.parent),
        "Exchange.cache": str(home / "cache"),
    }
    lines = (f"c.{name} = {value!r}\n" for name, value in settings.items())
    files.write(home / "config" / CONFIG, MENDED_TOOLS + "".join(lines))
    _speak(course.language, home)
    os.environ["JUPYTERLAB_SETTINGS_DIR"] = str(home / "settings")
    (work := _work_folder(home)).mkdir(exist_ok=True)
    os.chdir(work)
    return Side(home, work, ("assignment-list", "validate-assignment"))


def _first_layout(tool: str) -> dict[str, Any]:
    widget = f"nbgrader-{tool}:nbgrader-{tool}"
    main = {"dock": {"type": "tab-area", "currentIndex": 0, "widgets": [widget]}, "current": widget}
    left = {"collapsed": False, "current": "filebrowser", "widgets": ["filebrowser"]}
    layout = {"main": main, "left": left, "relativeSizes": [0.2, 0.8, 0]}
    return {"data": {"layout-restorer:data": layout, widget: {"data": {}}}, "metadata": {"id": "default"}}


def _arrange(side: Side) -> None:
    from jupyterlab_server.workspaces_handler import WorkspacesManager

    config, workspaces = side.home / "config", side.home / "workspaces"
    served = {f"nbgrader.server_extensions.{n}": n.replace("_", "-") in side.tools for n in SERVER_EXTENSIONS}
    files.write(
        config / "jupyter_server_config.d/bareme.json",
        json.dumps({"ServerApp": {"jpserver_extensions": served}}),
    )
    hidden = {f"@jupyter/nbgrader:{name}": name not in side.tools for name in PLUGINS} | {ANNOUNCEMENTS: True}
    files.write(config / "labconfig/page_config.json", json.dumps({"disabledExtensions": hidden}))
    if not workspaces.exists():
        WorkspacesManager(str(workspaces)).save("default", json.dumps(_first_layout(side.tools[0])))
    others = filter(None, [os.environ.get("JUPYTER_CONFIG_PATH")])
    os.environ["JUPYTER_CONFIG_PATH"] = os.pathsep.join([str(config), *others])
    os.environ["JUPYTERLAB_WORKSPACES_DIR"] = str(workspaces)
    scripts_on_path()


def serve(side: Side, port: int | None, browser: bool, on_ready: Callable[[str], None]) -> None:
    """Runs until Ctrl-C. The server is in this process, so its token is on no command line."""
    _arrange(side)
    from jupyterlab.labapp import LabApp

    token = os.environ.get("JUPYTER_TOKEN") or secrets.token_hex(24)
    # Arguments prevail over every configuration file of the user's.
    options = {
        "ServerApp.ip": "127.0.0.1",
        "ServerApp.root_dir": side.root,
        "ServerApp.open_browser": browser,
        "ServerApp.allow_root": True,
        "ServerApp.answer_yes": True,
        "ServerApp.log_level": "ERROR",
        "IdentityProvider.token": token,
        "LabApp.open_browser": browser,
        "LabApp.log_level": "ERROR",
        "LabApp.extension_manager": "readonly",
    } | ({} if port is None else {"ServerApp.port": port, "ServerApp.port_retries": 0})
    words = [f"--{name}={value}" for name, value in options.items()]
    server = LabApp.initialize_server(words)  # type: ignore[no-untyped-call]
    server.io_loop.add_callback(lambda: on_ready(f"{server.connection_url}lab?token={token}"))
    server.start()
