"""The `coref-rank` command. Each module here registers its commands on `app`."""

import importlib
import pkgutil
from collections.abc import Iterable
from typing import Any

import typer.core
import typer.main

from ._app import app

_MODULES = [module.name for module in pkgutil.iter_modules(__path__) if module.name[0] != "_"]


class _CommandsOnDemand(typer.core.TyperGroup):
    """A command that is named after its module is run without importing the others."""

    def list_commands(self, ctx: Any) -> list[str]:
        self._load(_MODULES)
        return sorted(self.commands)

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        if cmd_name not in self.commands:
            module = cmd_name.replace("-", "_")
            self._load([module] if module in _MODULES else _MODULES)
        return self.commands.get(cmd_name)

    def _load(self, modules: Iterable[str]) -> None:
        for module in modules:
            importlib.import_module(f"{__name__}.{module}")
        self.commands = typer.main.get_group(app).commands


app.info.cls = _CommandsOnDemand

__all__ = ["app"]
