"""The top-level command, which imports only the module of the command that is run."""

import os
import pkgutil
from importlib import import_module

import click

from evidencepack.cli import commands
from evidencepack.cli.output import report_failures
from evidencepack.version import __version__


class _LazyCommandGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return [module.name.rstrip("_") for module in pkgutil.iter_modules(commands.__path__)]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        module = import_module(f"{commands.__name__}.{'import_' if cmd_name == 'import' else cmd_name}")
        command: click.Command = module.command
        return command

    def invoke(self, ctx: click.Context) -> object:
        # Set before parsing, so that a usage error is also reported in JSON.
        if " --format json " in f" {' '.join(ctx.args)} ".replace("=", " ").lower():
            ctx.meta["format"] = "json"
        with report_failures(ctx):
            return super().invoke(ctx)


@click.group(cls=_LazyCommandGroup, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.version_option(__version__, prog_name="evidencepack")
@click.pass_context
def cli(ctx: click.Context) -> None:
    """Evidence packs for model-risk review, in which a benchmark score never travels alone.

    Exit 0: no errors. Exit 1: errors were found. Exit 2: the command could not run.
    """
    if os.environ.get("NO_COLOR"):
        ctx.color = False
