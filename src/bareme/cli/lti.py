"""`bareme lti`, and its commands."""

import sys
from typing import TYPE_CHECKING

import click

from ..errors import Problem
from .options import here, say
from .site import port_option

if TYPE_CHECKING:
    from ..course.folders import Course


@click.group()
def lti() -> None:
    """Connect the site to Moodle or Canvas, for signing in and for marks."""


@lti.command()
@click.option("--canvas", is_flag=True, help="For Canvas; by default, for Moodle.")
@port_option
def setup(canvas: bool, port: int) -> None:
    """Make the site's key pair, and print what to paste into the platform."""
    from ..reports.links import site_address
    from ..web.lti.registering import instructions

    course = here()
    click.echo(instructions(course, site_address(course, port), canvas))
    if not course.site_url:
        click.echo("\nThese addresses work on this machine only: set c.Bareme.site_url for a real class.")


@lti.command()
@click.argument("name")
@click.option("--client-id", required=True, metavar="ID", help="As the platform shows it.")
@click.option(
    "--deployment", "deployments", required=True, multiple=True, metavar="ID", help="Once for each."
)
@click.option("--moodle", metavar="URL", help="Moodle's address, which gives the four addresses below.")
@click.option("--canvas", is_flag=True, help="Take the four addresses of the Canvas that Instructure hosts.")
@click.option("--issuer", metavar="URL", help="The platform's id.")
@click.option("--login-url", metavar="URL", help="Its authentication request URL.")
@click.option("--token-url", metavar="URL", help="Its access token URL.")
@click.option("--keys-url", metavar="URL", help="Its public keyset URL.")
def add(
    name: str,
    client_id: str,
    deployments: tuple[str, ...],
    moodle: str | None,
    canvas: bool,
    **given: str | None,
) -> None:
    """Register a platform under a name of your choice, or change its addresses and deployments."""
    from ..records.access.lti import Platform
    from ..web.lti.registering import CANVAS, moodle_at, register

    if moodle and canvas:
        raise Problem("Give --moodle or --canvas, not both.")
    addresses = moodle_at(moodle) if moodle else CANVAS if canvas else {}
    addresses = addresses | {key: address.strip() for key, address in given.items() if address}
    if missing := [f"--{key.replace('_', '-')}" for key in given if key not in addresses]:
        raise Problem(f"Give --moodle URL, --canvas, or else {', '.join(missing)}.")
    if not all(map(str.strip, (client_id, *deployments))):
        raise Problem("The client id and the deployment id cannot be empty.")
    listed = "\n".join(map(str.strip, deployments))
    register(here(), Platform(name, client_id=client_id.strip(), deployments=listed, **addresses))
    click.echo(
        f"{name} is registered. Open its activity once, then accept its course on the site's Platforms page."
    )


def _connected_course() -> "Course":
    from ..records.access.lti import is_in_use

    if not is_in_use(course := here()):
        raise Problem("No platform is registered: `bareme lti setup` says how.")
    return course


@lti.command()
@click.argument("name")
def remove(name: str) -> None:
    """Forget a registration, with its courses. Marks that were sent stay on the platform."""
    from ..records.access.lti import LtiRecords, Platform
    from ..web.lti.registering import disconnect

    with LtiRecords(course := _connected_course()) as records:
        if not (platform := records.get(Platform, name)):
            raise Problem(f"No platform is named {name!r}: `bareme lti status` lists them.")
        disconnect(course, records, platform)
    click.echo(f"{name} is no longer registered.")


def _print_status(course: "Course") -> bool:
    """True if some mark is not as it should be."""
    from ..records.access.lti import LtiRecords
    from ..records.gradebook import Gradebook
    from ..web.lti.overview import Overview

    with LtiRecords(course) as records, Gradebook(course) as gradebook:
        overview = Overview(course, records, gradebook)
    for line in overview.lines():
        say(line)
    return any(column.troubles for column in overview.columns)


@lti.command()
def status() -> None:
    """List the platforms, the accounts to confirm, the marks that did not arrive and the refused clicks."""
    _print_status(_connected_course())


@lti.command()
def send() -> None:
    """Send the marks that are due, now. `bareme serve` does so by itself."""
    from ..course.current import CurrentCourse
    from ..records.access.lti import LtiRecords
    from ..web.lti.sending import Sender

    with LtiRecords(course := _connected_course()) as records:
        records.retry_now()
    Sender(CurrentCourse(course.folder), say).go_round()
    if _print_status(course):
        sys.exit(1)
