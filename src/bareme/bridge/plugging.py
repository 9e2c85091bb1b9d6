"""What `plug_in` adds to a course's nbgrader configuration."""

import contextlib
import sys
from pathlib import Path
from typing import Any

from ..course.configuration import DEFAULT_COURSE_ID, PRIVATE_EXCHANGE, inherited_config, scripts_on_path
from ..course.nbgrader_settings import is_foreign
from .converters import hand_over, strip_modules

STOCK_EXCHANGE = Path("/usr/local/share/nbgrader/exchange")
TEMPLATES = Path(__file__).with_name("templates")
BUTTONS = {"collect": "Collect", "release_feedback": "ReleaseFeedback"}


def plug_in(config: Any, folder: Path) -> None:
    config.Bareme.folder = str(folder)
    config.CourseDirectory.setdefault("root", str(folder))
    inherited = inherited_config()
    course_id = inherited.CourseDirectory.get("course_id", DEFAULT_COURSE_ID)
    course_id = config.CourseDirectory.setdefault("course_id", course_id)
    exchange = STOCK_EXCHANGE if (STOCK_EXCHANGE / course_id).is_dir() else folder / PRIVATE_EXCHANGE
    config.Exchange.setdefault("root", inherited.Exchange.get("root", str(exchange)))
    # Barème's own commands read this file too, and must not pay for importing nbgrader.
    if converters := sys.modules.get("nbgrader.converters"):
        scripts_on_path()
        hand_over(converters.Autograde, "grade")
        hand_over(converters.GenerateFeedback, "feedback")
        strip_modules(converters.GenerateAssignment)
        for action, button in BUTTONS.items():
            if not is_foreign(config if action in config.ExchangeFactory else inherited, action):
                config.ExchangeFactory[action] = f"bareme.bridge.exchange_buttons.{button}"
        config.HTMLExporter.preprocessors = ["bareme.bridge.formgrader.prepare"]
        config.HTMLExporter.filters = {"markdown2html": "bareme.bridge.formgrader.markdown"}
        config.HTMLExporter.extra_template_paths = [str(TEMPLATES)]
        config.HTMLExporter.template_file = "formgrader.html.j2"
        if "nbgrader.server_extensions.formgrader.apihandlers" in sys.modules:
            from .handlers import take_over

            take_over()
        # nbgrader would make the private folder readable by all, or else find no exchange.
        with contextlib.suppress(OSError):
            (folder / PRIVATE_EXCHANGE).parent.mkdir(mode=0o700, exist_ok=True)
            (folder / PRIVATE_EXCHANGE).mkdir(exist_ok=True)
