"""Installers compile what they copy, and an editable install copies nothing, so the checkout is compiled here."""

import compileall
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CompileCheckout(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        """Where Python may not write bytecode itself, each start would otherwise compile all of Daftar again."""
        if version == "editable":
            for package in self.build_config.packages:
                compileall.compile_dir(Path(self.root, package), quiet=1)
